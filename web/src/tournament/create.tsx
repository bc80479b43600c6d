// The form for creating a tournament.

import { useState } from "preact/hooks";
import { callAs, ensurePlayer } from "../api/players";
import { ComputerLevel } from "../gen/tictactoe/v1/tictactoe_pb";
import { TournamentFormat } from "../gen/tictactoe/v1/tournament_pb";
import { LadderSettings, ladderDefaults, ladderSettingsOf } from "../ladder/settings";
import { randomId } from "../lib/random";
import { clockOf, gameSettingsOf, useChoices } from "../setup/choices";
import { BoardChoice, levels, Options } from "../setup/options";
import { Checkbox, Choice, NameField, NumberField } from "../ui/fields";
import { useHeading, useTaskRunner } from "../ui/hooks";
import { navigate } from "../ui/route";
import { tournaments } from "./calls";
import { namesIn } from "./pastedRoster";

const formats = [
  { value: TournamentFormat.SWISS, label: "Swiss", hint: "paired by score" },
  { value: TournamentFormat.ROUND_ROBIN, label: "Round robin", hint: "all play all" },
  { value: TournamentFormat.LADDER, label: "Ladder", hint: "ongoing, rated" },
];
const computers = [{ value: ComputerLevel.UNSPECIFIED, label: "No" }, ...levels];

const defaults = {
  title: "",
  format: TournamentFormat.SWISS,
  games: "2",
  rounds: "",
  manualRounds: true,
  lateEntry: true,
  listed: false,
  computer: ComputerLevel.UNSPECIFIED,
  roster: "",
  ladder: ladderDefaults,
};

export function CreateTournament() {
  const heading = useHeading("Create a tournament");
  const [choices, change] = useChoices();
  const [form, setForm] = useState(defaults);
  const set = (some: Partial<typeof defaults>) => setForm({ ...form, ...some });
  const [name, setName] = useState<string>();
  const runner = useTaskRunner();
  const swiss = form.format === TournamentFormat.SWISS;
  const isLadder = form.format === TournamentFormat.LADDER;
  const defaultTitle = isLadder ? "Ladder" : "Tournament";

  function create(event: SubmitEvent): void {
    event.preventDefault();
    runner.run(async (signal) => {
      const { format, manualRounds, lateEntry, listed } = form;
      const byFormat = isLadder
        ? ladderSettingsOf(form.ladder)
        : {
            rounds: swiss ? Number(form.rounds) : 0,
            computers: form.computer ? [form.computer] : [],
            manualRounds,
            lateEntry,
          };
      const settings = {
        rules: gameSettingsOf(choices, false).rules,
        gamesPerPairing: Number(form.games),
        format,
        listed,
        ...byFormat,
      };
      const roster = namesIn(form.roster);
      const request = { name: form.title.trim() || defaultTitle, settings, roster, requestId: randomId() };
      const me = await ensurePlayer(name, signal);
      const { tournament } = await callAs(me, signal, (options) => tournaments.createTournament(request, options));
      if (tournament) navigate(tournament.id);
    });
  }

  return (
    <main class="narrow">
      <form class="stack" onSubmit={create} autocomplete="off">
        <h1 ref={heading} tabIndex={-1}>
          Create a tournament
        </h1>
        <label class="field">
          Tournament name
          <input
            name="title"
            dir="auto"
            placeholder={defaultTitle}
            value={form.title}
            onInput={(event) => set({ title: event.currentTarget.value })}
          />
        </label>
        <NameField typed={name} onType={setName} />
        <Choice legend="Format" options={formats} value={form.format} onChange={(format) => set({ format })} />
        <div class="pair">
          <NumberField label="Games per pairing" max={10000} value={form.games} onChange={(games) => set({ games })} />
          {swiss && (
            <NumberField
              label="Rounds"
              unset="automatic"
              max={50}
              value={form.rounds}
              onChange={(rounds) => set({ rounds })}
            />
          )}
        </div>
        {isLadder && <LadderSettings form={form.ladder} onChange={(ladder) => set({ ladder })} />}
        <BoardChoice choices={choices} change={change} />
        {!isLadder && (
          <>
            <Checkbox checked={form.manualRounds} onChange={(manualRounds) => set({ manualRounds })}>
              Start each round manually
            </Checkbox>
            <Checkbox checked={form.lateEntry} onChange={(lateEntry) => set({ lateEntry })}>
              Allow late entry, after the start
            </Checkbox>
          </>
        )}
        <Checkbox checked={form.listed} onChange={(listed) => set({ listed })}>
          List publicly, so that anyone can find it
        </Checkbox>
        <Options choices={choices} change={change} withOpening={false} />
        {!clockOf(choices).initial && <small>With no clock, the time limit is one minute per move.</small>}
        <details>
          <summary>{isLadder ? "Roster" : "Roster and computer entrant"}</summary>
          <div class="stack">
            <label class="field">
              Roster (one name per line). Only these people can join, each with their own entry code. A code also allows
              late entry. The names are public, and you cannot change the roster later.
              <textarea
                rows={5}
                dir="auto"
                value={form.roster}
                onInput={(event) => set({ roster: event.currentTarget.value })}
              />
            </label>
            {!isLadder && (
              <Choice
                legend="Add the computer as an entrant"
                options={computers}
                value={form.computer}
                onChange={(computer) => set({ computer })}
              />
            )}
          </div>
        </details>
        <div class="submit">
          <div class="feedback">
            <p role="alert">{runner.errorText}</p>
          </div>
          <button type="submit" class="primary" aria-disabled={runner.busy}>
            {isLadder ? "Create ladder" : "Create tournament"}
          </button>
        </div>
      </form>
    </main>
  );
}
