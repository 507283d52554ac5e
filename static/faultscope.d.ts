/** A scenario, with the keys of its TOML file. It has either a `protocol` or a `model`. */
export interface Scenario {
  format?: number;
  /** The id of a built-in protocol. */
  protocol?: string;
  /** The text of your own model. */
  model?: string;
  title?: string;
  fixes?: string[];
  config?: Record<string, string | number | boolean>;
  steps?: string[];
}

/** Another checker's trace as JSON: ITF, or one of TLC's forms. */
export type Trace = { states: unknown[] } | { counterexample: unknown } | { state: unknown[] } | unknown[];

export interface StepResult {
  applied: boolean;
  /** Why the step cannot happen now, where `applied` is false. */
  reason?: string;
}

export interface CheckOptions {
  /** Changes to the protocol's default bounds. */
  bounds?: Record<string, number>;
}

export interface PropertyResult {
  id: string;
  /** `null` where the search ended before it was decided. */
  holds: boolean | null;
  /** A shortest run that breaks it. */
  trace?: string[];
  /** A shortest run that makes a `sometimes` property true. */
  witness?: string[];
  /** In a search against other fixes, the indexes of the trace's steps that cannot happen under those. */
  skipped?: number[];
}

/** What `faultscope check --json` prints. */
export interface CheckResult {
  states: number;
  depth: number;
  complete: boolean;
  /** The limit that cut the search short. */
  limit?: string;
  /** An error in the model that ended the search, and a shortest run whose last step meets it. */
  error?: { message: string; trace: string[] };
  properties: PropertyResult[];
}

/** `<fault-scope>`. It fires `change` when the position, steps or fixes change. */
export class FaultScopeElement extends HTMLElement {
  /** The other members may be used once this resolves. It rejects if the WebAssembly cannot load. */
  readonly ready: Promise<void>;
  /** In unrolled steps; 0 is the start. */
  readonly position: number;
  readonly length: number;
  /** The facts at the position shown. Each protocol's page gives their shape. A trace's are its variables. */
  readonly facts: Record<string, any>;
  /** The ids of the properties that fail at the position shown, sorted. */
  readonly violations: string[];
  /** The whole of the present branch. */
  readonly scenario: Scenario & Required<Pick<Scenario, "format" | "fixes" | "config" | "steps">>;
  /** Shows the last step of a scenario or a trace, as text or an object, or opens the text of a `.fault` model. Bad input throws and changes nothing. */
  load(scenario: string | Scenario | Trace): void;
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
