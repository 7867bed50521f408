// The shape of manifest.js, which `team-yankee export` writes.

import type { BattleInfo, Side } from "./types.js";

export interface Field {
  name: string;
  offset: number;
  kind: string;
  type: string;
  size: number;
  blank: number;
  length?: number;
  count?: number;
}

export interface BattleEntry extends BattleInfo {
  dataHash: string;
  neighbours: Record<string, number[]>;
}

export const files: Record<string, URL>;
export const onnxRuntime: (() => Promise<unknown>) | null;
export const bot: { name: string; sides: Side[]; networks: Partial<Record<Side, string>> };
export const players: string[];
export const battles: Record<string, BattleEntry>;
export const layouts: {
  records: Record<string, { size: number; fields: Field[] }>;
  names: Record<string, string[]>;
  errors: Record<string, [string, string]>;
  features: Record<"globals" | "units" | "actions" | "planes", string[]>;
};
