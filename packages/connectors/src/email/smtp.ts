import { addAbortListener } from "node:events";
import { isIP } from "node:net";
import { promisify } from "node:util";
import type SMTPConnection from "nodemailer/lib/smtp-connection";
import { z } from "zod";
import { secret, StepError, type ClientContext } from "../kit/index.ts";
import type { ComposedMail } from "./message.ts";

export const smtpConfig = z.object({
  host: z.string().trim().min(1).meta({ title: "SMTP server", description: "Such as smtp.example.com." }),
  port: z.int().min(1).max(65_535).default(587).meta({ title: "Port" }),
  security: z.enum(["tls", "none"]).default("tls").meta({
    title: "Encryption",
    description: "TLS is used from the start on port 465, and through STARTTLS on any other.",
  }),
  user: z.string().trim().optional().meta({ title: "User name" }),
  password: secret("Password").optional(),
  from: z
    .string()
    .trim()
    .regex(/^[^\r\n]*\S@[^\s@]+$/, "Give an email address, such as Ops <ops@example.com>")
    .meta({ title: "From", description: "The sender, such as Ops <ops@example.com>." }),
});

export type SmtpClient = ClientContext<z.output<typeof smtpConfig>>;

const IMPLICIT_TLS_PORTS = new Set([465, 2465]);

function classify(error: unknown, sending: boolean): StepError {
  const { message, code, responseCode } = error as Error & { code?: string; responseCode?: number };
  if (responseCode) {
    const outcome = responseCode < 500 ? "not-applied" : "refused";
    return new StepError(outcome, `The mail server refused: ${message}`, { unauthorized: responseCode === 535 });
  }
  if (code === "EAUTH" || code === "EENVELOPE") return new StepError("refused", `The mail was not sent: ${message}`);
  return new StepError(sending ? "unknown" : "not-applied", `The mail server did not answer: ${message}`, {
    cause: error,
  });
}

/** Signs in, and sends the mail if there is one. A failure before the mail is offered proves that nothing was sent. */
export async function smtpSession(
  { config, resolveHost }: SmtpClient,
  signal: AbortSignal,
  mail?: ComposedMail,
): Promise<{ accepted: string[]; rejected: string[] }> {
  const { default: Connection } = await import("nodemailer/lib/smtp-connection");
  const { address, port } = await resolveHost(config.host, config.port);
  const encrypted = config.security === "tls";
  const connection: SMTPConnection = new Connection({
    host: address,
    port,
    secure: encrypted && IMPLICIT_TLS_PORTS.has(config.port),
    requireTLS: encrypted,
    ignoreTLS: !encrypted,
    tls: isIP(config.host) ? {} : { servername: config.host },
  });
  const broken = Promise.withResolvers<never>();
  connection.on("error", broken.reject).once("end", () => broken.reject(new Error("It closed the connection.")));
  const watch = addAbortListener(signal, () => broken.reject(new Error("It took too long.")));
  const unlessBroken = <Result>(work: Promise<Result>): Promise<Result> => Promise.race([work, broken.promise]);

  let sending = false;
  try {
    await unlessBroken(promisify(connection.connect.bind(connection))());
    if (config.user) {
      await unlessBroken(
        promisify(connection.login.bind(connection))({ user: config.user, pass: config.password ?? "" }),
      );
    }
    sending = true;
    const sent = mail && (await unlessBroken(promisify(connection.send.bind(connection))(mail.envelope, mail.raw)));
    connection.quit();
    return { accepted: sent?.accepted ?? [], rejected: sent?.rejected ?? [] };
  } catch (error) {
    connection.close();
    throw classify(error, sending);
  } finally {
    watch[Symbol.dispose]();
  }
}
