import { type ComponentChildren, render } from "preact";

/** Shows a form until it is submitted, dismissed or no longer wanted. Returns its fields if it was submitted. */
function show(
  title: string,
  body: ComponentChildren,
  yes: string,
  signal: AbortSignal,
  no = "Cancel",
): Promise<FormData | undefined> {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.ariaLabel = title;
  const dismiss = () => dialog.close("");
  let fields: FormData | undefined;
  render(
    <form
      method="dialog"
      class="stack"
      onSubmit={(event) => {
        fields = new FormData(event.currentTarget);
      }}
    >
      <h2>{title}</h2>
      {body}
      <div class="buttons">
        <button type="button" onClick={dismiss}>
          {no}
        </button>
        <button type="submit" class="primary">
          {yes}
        </button>
      </div>
    </form>,
    dialog,
  );
  signal.addEventListener("abort", dismiss);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      resolve(fields);
      dialog.remove();
    };
  });
}

/** Asks for confirmation. */
export async function confirm(title: string, why: ComponentChildren, yes: string, signal: AbortSignal, no?: string) {
  return (await show(title, <p>{why}</p>, yes, signal, no)) !== undefined;
}

/** Asks for a private server's signup code. Returns nothing if the visitor gives up. */
export async function askForCode(again: boolean, signal: AbortSignal): Promise<string> {
  const body = (
    <>
      {again && <p role="alert">That signup code is incorrect. Try again.</p>}
      <label class="field">
        Signup code
        <input name="code" type="password" autocomplete="off" required />
      </label>
    </>
  );
  return String((await show("This server is private", body, "Sign up", signal))?.get("code") ?? "").trim();
}
