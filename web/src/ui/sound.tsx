// The sound that announces the user's turn, and the setting that mutes it.

import { observable } from "../lib/observable";
import { load, loadJSON, save, saveJSON } from "../lib/storage";

const isMuted = (): boolean => load("localStorage", "muted") !== "";
const muted = observable(isMuted());
addEventListener("storage", () => muted.set(isMuted()));

let audio: AudioContext | undefined;

// Browsers allow a page to start its audio only in response to the user.
for (const event of ["click", "keydown"]) {
  addEventListener(event, () => {
    if (muted.get()) return;
    audio ??= new AudioContext();
    audio.resume();
  });
}

function chime(context: AudioContext): void {
  const seconds = 0.25;
  const tone = new OscillatorNode(context, { frequency: 660 });
  const volume = new GainNode(context);
  volume.gain.setValueAtTime(0.2, context.currentTime);
  volume.gain.exponentialRampToValueAtTime(0.001, context.currentTime + seconds);
  tone.connect(volume).connect(context.destination);
  tone.start();
  tone.stop(context.currentTime + seconds);
}

/** The number of announced turns that are remembered. */
const maxTurns = 50;

/** Plays the sound for a turn, unless any tab has already played it. */
export function announceTurn({ id, version }: { id: string; version: number }): void {
  const turn = `${id} ${version}`;
  const announced = loadJSON<string[]>("localStorage", "announced") ?? [];
  if (!audio || announced.includes(turn)) return;
  saveJSON("localStorage", "announced", [...announced, turn].slice(-maxTurns));
  if (!muted.get()) chime(audio);
}

export function SoundButton() {
  function toggle(): void {
    save("localStorage", "muted", muted.get() ? "" : "yes");
    muted.set(isMuted());
  }
  return (
    <button type="button" class="link" onClick={toggle}>
      {muted.use() ? "Unmute" : "Mute"}
    </button>
  );
}
