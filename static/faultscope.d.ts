/** A scenario, with the keys of its TOML file. */
export interface Scenario {
  format?: number;
  protocol: string;
  title?: string;
  fixes?: string[];
  config?: Record<string, string | number | boolean>;
  steps?: string[];
}

export interface StepResult {
  applied: boolean;
  /** Why the step cannot happen now, where `applied` is false. */
  reason?: string;
}

export interface CheckOptions {
  /** Changes to the protocol's default bounds. */
  bounds?: Record<string, number>;
}

/** What `faultscope check --json` prints. */
export interface CheckResult {
  states: number;
  depth: number;
  complete: boolean;
  /** The limit that cut the search short. */
  limit?: string;
  properties: { id: string; holds: boolean | null; trace?: string[] }[];
}

/** `<fault-scope>`. It fires `change` when the position, steps or fixes change. */
export class FaultScopeElement extends HTMLElement {
  /** The other members may be used once this resolves. It rejects if the WebAssembly cannot load. */
  readonly ready: Promise<void>;
  /** In unrolled steps; 0 is the start. */
  readonly position: number;
  readonly length: number;
  /** The facts at the position shown. Each protocol's page gives their shape. */
  readonly facts: Record<string, any>;
  /** The ids of the properties that fail at the position shown, sorted. */
  readonly violations: string[];
  /** The whole of the present branch. */
  readonly scenario: Scenario & Required<Omit<Scenario, "title">>;
  /** Shows the last step of a scenario: TOML text, JSON text or an object. Bad input throws and changes nothing. */
  load(scenario: string | Scenario): void;
  /** Takes a step from the position shown. A skipped one is not recorded; one that does not parse throws. */
  step(text: string): StepResult;
  /** Clamps to the run. */
  seek(position: number): void;
  /** Replays the same steps under these fixes. */
  setFixes(ids: Iterable<string>): void;
  /** Searches every order of steps under the present config and fixes, in a worker. */
  check(options?: CheckOptions): Promise<CheckResult>;
}

declare global {
  interface HTMLElementTagNameMap {
    "fault-scope": FaultScopeElement;
  }
}
