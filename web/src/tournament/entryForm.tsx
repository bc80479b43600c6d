// The form for joining a tournament.

import { useState } from "preact/hooks";
import { callAs, ensurePlayer } from "../api/players";
import type { Tournament } from "../gen/tictactoe/v1/tournament_pb";
import { NameField } from "../ui/fields";
import { useTaskRunner } from "../ui/hooks";
import { tournaments } from "./calls";
import { codeInField, isCodeOrLink } from "./entryCode";

interface Props {
  t: Tournament;
  /** The text to show below the form, unless there is an error. */
  note: string;
  /** A warning to show next to the button, which an error does not replace. */
  warning?: string;
  code: string;
  setCode(code: string): void;
  /** Asks the user before joining. The form does nothing if it returns false. */
  confirmJoin?(signal: AbortSignal): Promise<boolean>;
}

/** Asks for an entry code if the tournament has a roster, and otherwise for a name. It never asks for both. */
export function EntryForm({ t, note, warning, code, setCode, confirmJoin }: Props) {
  const [name, setName] = useState<string>();
  const runner = useTaskRunner();
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    if (name && isCodeOrLink(name)) {
      runner.setErrorText("That looks like an entry code or a link. Enter your name, which everyone will see.");
      return;
    }
    runner.run(async (signal) => {
      if (confirmJoin && !(await confirmJoin(signal))) return;
      const me = await ensurePlayer(name, signal);
      const request = { tournamentId: t.id, entryCode: t.hasRoster ? codeInField(code) : "" };
      await callAs(me, signal, (options) => tournaments.joinTournament(request, options));
      setCode("");
    });
  }
  return (
    <form class="inline" onSubmit={submit}>
      {t.hasRoster ? (
        <label class="field">
          Your entry code
          <input
            value={code}
            onInput={(event) => setCode(event.currentTarget.value)}
            required
            autocomplete="off"
            autocapitalize="none"
            spellcheck={false}
          />
        </label>
      ) : (
        <NameField typed={name} onType={setName} />
      )}
      <button type="submit" class="primary" aria-disabled={runner.busy}>
        Join
      </button>
      {warning && (
        <p>
          <strong>{warning}</strong>
        </p>
      )}
      <p role={runner.errorText ? "alert" : "status"}>{runner.errorText || note}</p>
    </form>
  );
}
