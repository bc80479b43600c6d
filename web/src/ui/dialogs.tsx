import { type ComponentChildren, render } from "preact";

/** Shows a modal form until it is submitted, dismissed or aborted. Returns its fields if it was submitted. */
export function showForm(
  title: string,
  body: ComponentChildren,
  submitLabel: string,
  signal: AbortSignal,
  dismissLabel = "Cancel",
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
          {dismissLabel}
        </button>
        <button type="submit" class="primary">
          {submitLabel}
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
export async function confirm(
  title: string,
  message: ComponentChildren,
  submitLabel: string,
  signal: AbortSignal,
  dismissLabel?: string,
) {
  return (await showForm(title, <p>{message}</p>, submitLabel, signal, dismissLabel)) !== undefined;
}

/** Asks for a private server's signup code. Returns "" if the user cancels. */
export async function askForSignupCode(again: boolean, signal: AbortSignal): Promise<string> {
  const body = (
    <>
      {again && <p role="alert">That signup code is incorrect. Try again.</p>}
      <label class="field">
        Signup code
        <input name="code" type="password" autocomplete="off" required />
      </label>
    </>
  );
  return String((await showForm("This server is private", body, "Sign up", signal))?.get("code") ?? "").trim();
}
