// Reads a stream, and detects when it is dead or late. A stream proves that it is alive only by its heartbeats, because
// a connection that has died without being closed looks the same as an idle one.

import { timestampMs } from "@bufbuild/protobuf/wkt";
import { Code, ConnectError } from "@connectrpc/connect";
import type { Heartbeat } from "../gen/tictactoe/v1/tictactoe_pb";
import { restartable, type Trouble } from "./connection";
import { hedged, retry, slowMs } from "./retry";
import type { ServerClock } from "./serverClock";

const heartbeatMs = 1000;
/** The heartbeat interval that each stream must ask the server for. */
export const heartbeat = { seconds: BigInt(heartbeatMs / 1000) };
/** How late a heartbeat may be. It exceeds `heartbeatMs`, because Safari can withhold a message until the next one. */
const maxDelayMs = 1500;

/** How long a large message may take to arrive on a slow link. */
const largeMessageMs = 30_000;

export interface StreamOptions<Message> {
  /** Whether a message can take seconds to download. Silence then says little, and an early hedge would slow it. */
  hasLargeMessages?: boolean;
  open(signal: AbortSignal): AsyncIterable<Message>;
  heartbeatOf(message: Message): Heartbeat | undefined;
  /** Returns false to close the stream. The first message has `requestedAt`, the time of the stream's request. */
  onMessage(message: Message, requestedAt?: number): boolean;
  /** Called when the stream stops showing the server's current state, and with undefined whenever it does show it. */
  onTrouble(trouble: Trouble | undefined): void;
}

/** Reads a series of streams for one subject. Its watchdog keeps running between them. Call `close` when done. */
export class StreamReader<Message> {
  private watchdog?: number;
  /** The current stream, once it has received a message. */
  private connected?: AbortController;

  constructor(
    private readonly options: StreamOptions<Message>,
    private readonly clock: ServerClock,
  ) {
    this.expectMessageWithin(options.hasLargeMessages ? largeMessageMs : slowMs);
  }

  /** Reads one stream. Returns true if it ended or was closed, and false if it must be reopened immediately. */
  async read(signal: AbortSignal): Promise<boolean> {
    const attempt = () => restartable(signal, (stream) => this.readToEnd(stream));
    return (await retry(signal, attempt, this.options.onTrouble)) ?? false;
  }

  close(): void {
    clearTimeout(this.watchdog);
  }

  private async readToEnd(stream: AbortController): Promise<true> {
    const { hasLargeMessages } = this.options;
    const connect = async (signal: AbortSignal) => {
      const requestedAt = performance.now();
      const messages = this.options.open(signal)[Symbol.asyncIterator]();
      return { messages, requestedAt, first: await messages.next() };
    };
    const { messages, first, requestedAt } = await hedged(
      stream.signal,
      connect,
      hasLargeMessages ? largeMessageMs : undefined,
    );
    const allowedDelayMs = hasLargeMessages ? largeMessageMs : maxDelayMs;
    this.connected = stream;
    let delayMs = 0;
    for (let next = first; !next.done; next = await messages.next()) {
      const staysOpen = this.options.onMessage(next.value, next === first ? requestedAt : undefined);
      const beat = this.options.heartbeatOf(next.value);
      if (beat) {
        delayMs = this.delayOf(beat, requestedAt);
        if (delayMs >= allowedDelayMs) throw new ConnectError("the stream is late", Code.DeadlineExceeded);
        this.options.onTrouble(beat.databaseUnavailable ? "database" : undefined);
      }
      this.expectMessageWithin(heartbeatMs + allowedDelayMs - delayMs);
      if (!staysOpen) break;
    }
    return true;
  }

  /** Returns how late a heartbeat is, after updating the estimate of the server's time from it. */
  private delayOf({ serverTime }: Heartbeat, requestedAt: number): number {
    const sentMs = serverTime ? timestampMs(serverTime) : this.clock.now();
    this.clock.observe(sentMs, requestedAt);
    return this.clock.now() - sentMs;
  }

  private expectMessageWithin(ms: number): void {
    clearTimeout(this.watchdog);
    this.watchdog = setTimeout(() => {
      this.options.onTrouble("network");
      this.connected?.abort();
    }, ms);
  }
}
