import { render } from "preact";

/** Asks for a private server's signup code. Returns nothing if the visitor gives up. */
export function askForCode(again: boolean): Promise<string> {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.ariaLabel = "This server is private";
  render(
    <form method="dialog" class="join">
      <h2>{dialog.ariaLabel}</h2>
      {again && <p role="alert">That was not the code.</p>}
      <label class="field">
        Its signup code
        <input type="password" autocomplete="off" required />
      </label>
      <div class="buttons">
        <button type="submit" class="primary" value="given">
          Sign up
        </button>
        <button type="submit" formNoValidate>
          Cancel
        </button>
      </div>
    </form>,
    dialog,
  );
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      resolve((dialog.returnValue && dialog.querySelector("input")?.value.trim()) || "");
      dialog.remove();
    };
  });
}
