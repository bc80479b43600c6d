// Makes calls to the server, and retries them until it answers.

import { setTimeout as sleep } from "node:timers/promises";
import { type Client, Code, ConnectError, createClient } from "@connectrpc/connect";
import { createGrpcTransport, Http2SessionManager } from "@connectrpc/connect-node";
import { TicTacToe } from "../gen/tictactoe/v1/tictactoe_pb.js";
import { Tournaments } from "../gen/tictactoe/v1/tournament_pb.js";
import { printable } from "./results.js";

export type Server = Client<typeof TicTacToe> & Client<typeof Tournaments>;
export type CallOptions = { headers: Headers; timeoutMs: number };

/**
 * How long to wait for a response, or for the next message on the Play stream. An idle stream sends a heartbeat every
 * 10 seconds, so this is long enough for two heartbeats.
 */
const timeoutMs = 21_000;

/** Returns the reason why the server rejected a call, such as "GAME_OVER", or "" if it gave no reason. */
export function reason(error: ConnectError): string {
  return error.metadata.get("error-reason") ?? "";
}

export class Connection {
  private readonly headers = new Headers();
  /** Whether the server has ever answered. Until then, calls are not retried, because the address might be wrong. */
  private reached = false;

  constructor(private readonly baseUrl: string) {}

  useToken(token: string): void {
    this.headers.set("authorization", `Bearer ${token}`);
  }

  /** Retries a call until the server answers. Each attempt uses a new connection, in case the old one is dead. */
  async call<T>(attempt: (server: Server, options: CallOptions) => Promise<T>): Promise<T> {
    while (true) {
      const sessionManager = new Http2SessionManager(this.baseUrl);
      try {
        const transport = createGrpcTransport({ baseUrl: this.baseUrl, sessionManager });
        const server = { ...createClient(TicTacToe, transport), ...createClient(Tournaments, transport) };
        const result = await attempt(server, { headers: this.headers, timeoutMs });
        this.reached = true;
        return result;
      } catch (error) {
        const temporary = error instanceof ConnectError && ["", "TRY_AGAIN", "RATE_LIMITED"].includes(reason(error));
        if (!temporary || !this.reached) {
          throw error;
        }
        // A timeout is normal during a long wait for an opponent, so do not report it.
        if (error.code !== Code.DeadlineExceeded) {
          console.error("retrying:", printable(error.rawMessage));
          await sleep(500);
        }
      } finally {
        sessionManager.abort();
      }
    }
  }
}
