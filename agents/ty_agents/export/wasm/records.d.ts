// `team-yankee export` writes these in full, from the engine's records.

export type Order = { do: string; choice?: number; choice_name?: string };
export type Unit = object;
export type Marker = object;
export type Event = object;
export type Platoon = { number: number; name: string; order: string };
export type State = { turn: number; decision?: string; winner?: string; ending?: string; reason?: string };
