// One room: carries out the effects of the engine's client with a socket, and decides nothing.

/** @import { Command, News, RoomAction, RoomEffect, RoomView, View } from "../types.js" */
import { Match, RoomClient } from "../core/engine.js";
import { go } from "../core/router.js";
import { onSetting, settings } from "../core/settings.js";
import { saveFromRoom } from "../play/saved.js";
import { dropSeat, heldSeat, holdSeat, noteEnd } from "./held.js";
import { openSocket, roomAddress } from "./server.js";

/** @typedef {{ view: View | null, room: RoomView, news: News[], isCalled: boolean }} Report */

export class Connection {
  #client;
  #report;
  #signal;
  /** Aborts when the socket in use is given up. */
  #socketLife = new AbortController();
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #alarm;

  /**
   * @param {string} id The room's.
   * @param {(report: Report) => void} report Is told all that is known, after every change.
   * @param {AbortSignal} signal Aborts when the room is left.
   */
  constructor(id, report, signal) {
    this.id = id;
    this.#report = report;
    this.#signal = signal;
    this.#client = new RoomClient(heldSeat(id)?.token, settings.beatMs, performance.now());
    const wake = () => document.hidden || this.#run((now) => this.#client.wake(now));
    for (const type of ["online", "pageshow"]) addEventListener(type, wake, { signal });
    document.addEventListener("visibilitychange", wake, { signal });
    onSetting("beatMs", () => this.send({ type: "setBeat", ms: settings.beatMs }), signal);
    signal.addEventListener("abort", () => this.send({ type: "close" }));
    queueMicrotask(() => this.#carryOut());
  }

  /** @param {Command} command */
  send(command) {
    this.#run((now) => this.#client.command(command, now));
  }

  /** @param {RoomAction} action */
  act(action) {
    this.#run((now) => this.#client.act(action, now));
  }

  /** @param {string} token */
  takeSeat(token) {
    this.#run((now) => this.#client.takeSeat(token, now));
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  steps(from, to) {
    return this.#client.steps(from, to);
  }

  describe() {
    return this.#client.describe();
  }

  /** @param {string} next The room of the rematch, where the same token holds a seat. */
  goOnTo(next) {
    const seat = heldSeat(this.id);
    if (seat) holdSeat(next, seat.game, seat.token);
    go(roomAddress(next), { replace: true });
  }

  /** @param {(now: number) => void} input */
  #run(input) {
    try {
      input(performance.now());
    } finally {
      this.#carryOut();
    }
  }

  #carryOut() {
    const client = this.#client;
    /** @type {RoomEffect[]} */
    const effects = [];
    for (let effect = client.nextEffect(); effect; effect = client.nextEffect()) effects.push(effect);
    for (const effect of effects) this.#do(effect);
    clearTimeout(this.#alarm);
    if (this.#signal.aborted) return;
    const wakeAt = client.wakeAt();
    const tick = () => this.#run((now) => client.tick(now));
    if (wakeAt !== undefined) this.#alarm = setTimeout(tick, Math.ceil(wakeAt - performance.now()));
    const news = effects.filter((one) => one.type === "show" || one.type === "tell" || one.type === "finished");
    const isCalled = effects.some(({ type }) => type === "yourTurn");
    this.#report({ view: client.view(), room: client.room(), news, isCalled });
  }

  /** @param {RoomEffect} effect */
  #do(effect) {
    switch (effect.type) {
      case "connect":
        return this.#connect();
      case "disconnect":
        return this.#disconnect();
      case "send":
        return this.#socket?.readyState === WebSocket.OPEN && this.#socket.send(effect.text);
      case "store":
        saveFromRoom(Match.load(effect.record), this.id, effect.seat);
        return noteEnd(this.id);
      case "rematch":
        return this.goOnTo(effect.room);
      case "unseated":
        return dropSeat(this.id);
    }
  }

  #connect() {
    this.#disconnect();
    const client = this.#client;
    const { signal } = this.#socketLife;
    const socket = openSocket(this.id);
    socket.addEventListener("open", () => this.#run((now) => client.opened(now)), { signal });
    socket.addEventListener("message", ({ data }) => this.#run((now) => client.received(`${data}`, now)), { signal });
    socket.addEventListener("close", () => this.#run((now) => client.closed(now)), { signal });
    this.#socket = socket;
  }

  #disconnect() {
    this.#socketLife.abort();
    this.#socketLife = new AbortController();
    this.#socket?.close();
    this.#socket = undefined;
  }
}
