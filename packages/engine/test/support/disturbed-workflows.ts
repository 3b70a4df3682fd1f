import { seeded } from "./virtual-time.ts";

const FAULTS = [[], [], [], [], ["busy"], ["lost"], ["unheard"], ["busy", "unheard"], ["hang"]];

/**
 * A workflow in which every write has an id of its own, and whose result does not depend on timing.
 * With `racing`, concurrent branches may fail, so which of their writes are made does depend on it.
 */
export function generateBody(seed: number, racing = false): string {
  const random = seeded(seed);
  let count = 0;

  function block(depth: number, sum: string, rounds: string, mayFail: boolean, inLoop: boolean): string {
    return Array.from({ length: 1 + random(depth === 0 ? 4 : 2) }, () =>
      statement(depth, sum, rounds, mayFail, inLoop),
    ).join("\n");
  }

  function statement(depth: number, sum: string, rounds: string, mayFail: boolean, inLoop: boolean): string {
    const n = ++count;
    const id = `id: \`s${n}${rounds}\``;
    const faults = `faults: ${JSON.stringify(FAULTS[random(FAULTS.length)])}`;
    const trail = sum === "sum" ? "trail = [...trail, sum];" : "";
    const add = (value: string) => `${sum} = (${sum} * 3 + ${value}) % 1000; ${trail}`;
    const call = (step: string, input: string) => `const r${n} = await ${step}({ ${input} });\n${add(`r${n}.n`)}`;
    const inner = (loop = inLoop, fails = mayFail) => block(depth + 1, sum, rounds, fails, loop);
    const round = (name: string) => block(depth + 1, sum, `${rounds}-\${${name}}`, mayFail, true);
    const branch = (name: string, inside: string) =>
      `let ${name} = ${n};\n${block(depth + 1, name, inside, racing, false)}\nreturn ${name};`;
    switch (random(depth < 3 ? 17 : 10)) {
      case 0:
        return call("shop.look", `${id}, ${faults}`);
      case 1:
      case 2:
        return call("shop.order", `${id}, ${faults}, turn: ${random(4) === 0}`);
      case 3:
        return call("shop.pay", `${id}, ${faults}, polls: ${random(4) === 0 ? 2 : 0}`);
      case 4:
        return `await wait.for({ duration: "${["50ms", "5s", "30d"][random(3)]}" });`;
      case 5:
        return call("approval.request", random(2) ? `after: ${[0, 15, 300, 9000][random(4)]}` : `timeout: "2d"`);
      case 6:
        return `const t${n} = now();\nawait shop.order({ id: \`s${n}${rounds}@\${t${n}}\` });`;
      case 7:
        return `await shop.script({ calls: [{ id: \`a${n}${rounds}\`, ${faults} }, { ${id} }] });`;
      case 8:
        return mayFail ? `await shop.pay({ ${id}, refuse: true });` : call("shop.put", `${id}, ${faults}`);
      case 9:
        return inLoop ? `if (${sum} % 2 === 0) { ${random(2) ? "break" : "continue"}; }` : add(String(n));
      case 10:
        return `if (${sum} % 2 === 0) {\n${inner()}\n} else {\n${inner()}\n}`;
      case 11:
        return `for (const i${n} of [1, 2, 3]) {\n${round(`i${n}`)}\n}`;
      case 12:
        return `let w${n} = 0;\nwhile (w${n} < 2) {\nw${n} = w${n} + 1;\n${round(`w${n}`)}\n}`;
      case 13:
        return `try {\n${inner(inLoop, true)}\n} catch (e${n}) {\n${add(`e${n}.message.length`)}\n${inner()}\n}`;
      case 14:
        return `const e${n} = await each([1, 2, 3], async (i${n}) => {\n${branch(`v${n}`, `${rounds}-\${i${n}}`)}\n}, { concurrency: 2 });\n${add(`e${n}[0] + e${n}[1] + e${n}[2]`)}`;
      default:
        return `const p${n} = await parallel({\na: async () => {\n${branch(`a${n}`, rounds)}\n},\nb: async () => {\n${branch(`b${n}`, rounds)}\n},\n});\n${add(`p${n}.a + 2 * p${n}.b`)}`;
    }
  }

  // A large variable is stored in another way than a small one.
  const first = `let sum = 1;\nlet trail = ["x".repeat(${seed % 2 === 0 ? 3000 : 0})];`;
  return `${first}\n${block(0, "sum", "", false, false)}\nreturn [sum, trail.slice(1)];`;
}
