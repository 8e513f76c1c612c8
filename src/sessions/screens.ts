// Many members' screens, again and again, for one tmux call to each server.
import { captureAll, type Pane } from '../../tmux/panes.ts';
import type { Machine } from '../agents/common/adapter.ts';
import { explain } from '../base/errors.ts';
import type { Home } from '../record/home.ts';
import { type MemberAddress, paneOf } from './lookup.ts';
import { machineOf } from './machine.ts';
import { readMember } from './member.ts';
import { observe } from './observe.ts';

/** One of the two, or neither while it is not known. */
export type Screen = { screen?: string; failure?: string };

type Place = { index: number; pane: Pane; machine: Machine };

/** Finds the panes once, and again when one has gone. Make a new one when a member's state changes. */
export class ScreenReader {
  readonly #home: Home;
  readonly #addresses: MemberAddress[];
  #servers: Place[][] | undefined;
  #absent: Screen[] = [];

  constructor(home: Home, addresses: MemberAddress[]) {
    this.#home = home;
    this.#addresses = addresses;
  }

  /** In the order of the addresses. */
  async read(colour: boolean): Promise<Screen[]> {
    const wasLocated = this.#servers !== undefined;
    const screens = await this.#capture(colour);
    // One pane that has gone fails the whole call, which must not blank the others.
    return wasLocated && !this.#servers ? this.#capture(colour) : screens;
  }

  async #capture(colour: boolean): Promise<Screen[]> {
    this.#servers ??= await this.#locate();
    const screens = [...this.#absent];
    await Promise.all(
      this.#servers.map(async (places) => {
        const { machine } = places[0] as Place;
        const server = { ...machine, target: machine.glance ?? machine.target };
        try {
          const found = await captureAll(
            server,
            places.map(({ pane }) => pane),
            colour,
          );
          for (const [at, { index }] of places.entries()) screens[index] = { screen: found[at] };
          if (found.includes(undefined)) this.#servers = undefined;
        } catch (error) {
          for (const { index } of places) screens[index] = { failure: explain(error) };
          this.#servers = undefined;
        }
      }),
    );
    return screens;
  }

  async #locate(): Promise<Place[][]> {
    const home = this.#home;
    const members = this.#addresses.map(({ room, member }) => readMember(home, room, member));
    const servers = new Map<string, Place[]>();
    this.#absent = members.map(() => ({}));
    for (const observation of await observe(
      home,
      members.flatMap((it) => it ?? []),
    )) {
      const index = members.indexOf(observation.member);
      try {
        const [pane, machine] = [paneOf(observation), machineOf(home, observation.member)];
        servers.set(machine.key, [...(servers.get(machine.key) ?? []), { index, pane, machine }]);
      } catch (error) {
        this.#absent[index] = { failure: explain(error) };
      }
    }
    return [...servers.values()];
  }
}
