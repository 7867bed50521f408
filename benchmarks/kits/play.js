// @ts-check
// Plays games with a kit, in Node, a page or a Web Worker.

/** @typedef {{battle: string, seed: number, us: string, soviet: string}} Job */
/** @typedef {{kit: string, jobs: Job[], record: [number, number]}} Request `record` is an offset and a size. */

/** @param {Request} request @param {() => number} seconds */
export async function play({ kit, jobs, record }, seconds = () => performance.now() / 1000) {
  const started = performance.now();
  const engine = await (await import(kit)).load();
  const first = engine.newGame(jobs[0].battle, jobs[0].seed);
  first.apply(await engine.bot.act(first));
  const firstMove = (performance.now() - started) / 1000;

  const games = [];
  for (const job of jobs) {
    const [us, soviet] = [job.us, job.soviet].map((name) =>
      name === "bot" ? engine.bot : engine.player(name),
    );
    /** @type {number[]} */
    const actions = [];
    const before = seconds();
    const game = engine.newGame(job.battle, job.seed);
    while (game.toAct) {
      const choice = (game.toAct === "us" ? us : soviet).act(game);
      actions.push(choice instanceof Promise ? await choice : choice);
      game.apply(actions.at(-1));
    }
    const spent = seconds() - before;
    const bytes = game.library.bytes(game.address + record[0], record[1]);
    games.push({
      actions,
      seconds: spent,
      record: btoa(Array.from(bytes, (b) => String.fromCharCode(b)).join("")),
    });
  }
  return { firstMove, games };
}
