// The options for what a record does not state. The server's messages refer to them by name.

import type { Shape } from "../game/look";
import { NotationChoice } from "../game/lookChoice";
import { maxSize } from "../game/rules";
import { Variant } from "../gen/tictactoe/v1/tictactoe_pb";
import { Choice, NumberField, type Option } from "../ui/fields";
import { defaultOptions, type ReadOptions } from "./source";

const variants: Option<Variant | undefined>[] = [
  { value: undefined, label: "Automatic" },
  { value: Variant.UNSPECIFIED, label: "Freestyle" },
  { value: Variant.EXACT, label: "Exact" },
  { value: Variant.RENJU, label: "Renju" },
];

const encodings = {
  "windows-1252": "Western European",
  "windows-1250": "Central European",
  "windows-1257": "Baltic",
  "windows-1251": "Cyrillic",
  "koi8-r": "Cyrillic",
  "windows-1254": "Turkish",
  shift_jis: "Japanese",
  "euc-jp": "Japanese",
  gbk: "Simplified Chinese",
  big5: "Traditional Chinese",
  "euc-kr": "Korean",
  "utf-16le": "Unicode",
  "utf-16be": "Unicode",
};

/** Returns the board on which a list of moves is played, which determines the user's notation for it. */
export function boardOfList(options: ReadOptions): Shape {
  const size = Number(options.size || defaultOptions.size);
  return { size, winLength: Number(options.winLength) || Math.min(size, 5) };
}

export function Options({ options, onChange }: { options: ReadOptions; onChange(options: ReadOptions): void }) {
  const set = (changed: Partial<ReadOptions>) => onChange({ ...options, ...changed });
  return (
    <div class="stack">
      <div>
        <h2>Options</h2>
        <small>
          The board size and the notation apply to a list of moves. The other options apply to any record that does not
          state them.
        </small>
      </div>
      <div class="pair">
        <NumberField label="Board size" max={maxSize} value={options.size} onChange={(size) => set({ size })} />
        <NumberField
          label="Win length"
          unset="automatic"
          max={maxSize}
          value={options.winLength}
          onChange={(winLength) => set({ winLength })}
        />
      </div>
      <Choice legend="Variant" options={variants} value={options.variant} onChange={(variant) => set({ variant })} />
      <NotationChoice rules={boardOfList(options)} />
      <label class="field">
        Encoding of the file
        <select value={options.encoding} onChange={(event) => set({ encoding: event.currentTarget.value })}>
          <option value="">UTF-8</option>
          {Object.entries(encodings).map(([name, script]) => (
            <option key={name} value={name}>
              {script} ({name})
            </option>
          ))}
        </select>
      </label>
    </div>
  );
}
