// Runs the analysis of a finished game, and keeps its results for when the user returns to the game.

import { fromJson, type JsonValue, toJson } from "@bufbuild/protobuf";
import { useEffect, useRef, useState } from "preact/hooks";
import type { SavedPlayer } from "../api/keyring";
import { callAs, ensurePlayer } from "../api/players";
import { api, binaryApi, callSlowMethod, info } from "../api/server";
import { type AnalyzeResponse, AnalyzeResponseSchema, type Game, type Ply } from "../gen/tictactoe/v1/tictactoe_pb";
import { loadJSON, saveJSON } from "../lib/storage";
import { type TaskRunner, useTaskRunner } from "../ui/hooks";
import { findMistakes, type Mistake } from "./mistakes";
import { isLostOffBoard, isOver } from "./rules";

export interface Analysis {
  /** The positions analyzed so far, indexed by move count. Index 0 is the empty board. */
  positions: AnalyzeResponse[];
  /** The game's mistakes. They are unset until all positions have been analyzed. */
  mistakes?: Mistake[];
  runner: TaskRunner;
  start(): void;
}

export const analyze = (me: SavedPlayer, game: Game, moveCount: number | undefined, signal: AbortSignal) =>
  callAs(me, signal, (options) => api.analyze({ gameId: game.id, moveCount }, options), callSlowMethod);

/** A game from a record is not on the server and has no ID, so the request must contain its moves. */
function analyzeMoves(me: SavedPlayer, { rules }: Game, moves: Ply[], signal: AbortSignal) {
  const position = { rules, moves: moves.map(({ row, col }) => ({ row, col })) };
  return callAs(me, signal, (options) => binaryApi.analyze({ position }, options), callSlowMethod);
}

/** Returns the ID under which a game's analysis is saved. */
function analysisId({ id, rules }: Game, moves: Ply[]): string {
  return id || [rules?.size, rules?.winLength, rules?.variant, ...moves.flatMap(({ row, col }) => [row, col])].join();
}

/** A link to a game with this fragment starts the analysis. */
export const analysisFragment = "#analysis";

/** The number of games whose analysis each tab keeps. */
const maxSavedGames = 5;

const savedAnalyses = () => loadJSON<{ id: string; positions: JsonValue[] }[]>("sessionStorage", "analyses") ?? [];

function loadPositions(gameId: string): AnalyzeResponse[] {
  const saved = savedAnalyses().find(({ id }) => id === gameId)?.positions ?? [];
  return saved.map((position) => fromJson(AnalyzeResponseSchema, position));
}

function savePositions(gameId: string, positions: AnalyzeResponse[]): void {
  const others = savedAnalyses().filter(({ id }) => id !== gameId);
  const saved = { id: gameId, positions: positions.map((position) => toJson(AnalyzeResponseSchema, position)) };
  saveJSON("sessionStorage", "analyses", [...others, saved].slice(-maxSavedGames));
}

/** Analyzes a game one position at a time. At the end, calls `onDecisive` with the losing move's number, if any. */
export function useAnalysis(game: Game, moves: Ply[], onDecisive: (number: number) => void): Analysis {
  const [positions, setPositions] = useState(() => loadPositions(analysisId(game, moves)));
  const runner = useTaskRunner();
  const [isLinked] = useState(location.hash === analysisFragment);
  const wasStarted = useRef(isLinked);
  const total = game.moveCount ?? 0;
  async function analyzeAll(signal: AbortSignal): Promise<void> {
    wasStarted.current = true;
    const me = await ensurePlayer(undefined, signal);
    const known = [...positions];
    while (known.length <= total) {
      const call = game.id
        ? analyze(me, game, known.length, signal)
        : analyzeMoves(me, game, moves.slice(0, known.length), signal);
      known.push(await call);
      savePositions(analysisId(game, moves), known);
      setPositions([...known]);
    }
  }
  const start = () => runner.run(analyzeAll);
  const startsByItself = info.use()?.computerDisabled === false && isLinked && isOver(game) && total > 0;
  useEffect(() => {
    if (startsByItself) start();
  }, [startsByItself]);
  const isComplete = positions.length > total && moves.length === total;
  const mistakes = isComplete ? findMistakes(game, moves, positions) : undefined;
  const decisive = mistakes?.find((mistake) => mistake.decisive)?.number;
  // A user who follows a link has not seen how the game ended, so they stay at its end if that is what lost it.
  const staysAtEnd = isLinked && isLostOffBoard(game);
  useEffect(() => {
    if (decisive && wasStarted.current && !staysAtEnd) onDecisive(decisive);
  }, [decisive]);
  return { positions, mistakes, runner, start };
}
