import { buffer } from "node:stream/consumers";
import { callbackify } from "node:util";
import {
  SMTPServer,
  type SMTPServerAuthentication,
  type SMTPServerDataStream,
  type SMTPServerSession,
} from "smtp-server";
import type { Companies } from "../store.ts";
import { credential } from "../system.ts";
import { keepMail, parseMail } from "./mailbox.ts";

const MAX_MAIL_BYTES = 10 * 1024 * 1024;

function refusal(responseCode: number, message: string): Error {
  return Object.assign(new Error(message), { responseCode });
}

/** The user name picks the company. Mail goes no further than that company's mailbox. */
export function createSmtpServer(companies: Companies): SMTPServer {
  async function signIn({ username = "", password }: SMTPServerAuthentication): Promise<{ user: string }> {
    const accepted = await companies.open(username, async (company) => password === credential(company, "smtp"));
    if (!accepted) throw refusal(535, "Username and password not accepted");
    return { user: username };
  }

  async function receive(stream: SMTPServerDataStream, session: SMTPServerSession): Promise<void> {
    const raw = await buffer(stream);
    if (stream.sizeExceeded) throw refusal(552, "Message exceeds the size limit");
    const recipients = session.envelope.rcptTo.map(({ address }) => address);
    const mail = await parseMail(raw, recipients);
    await companies.open(String(session.user), (company) => keepMail(company, mail));
  }

  const server = new SMTPServer({
    disabledCommands: ["STARTTLS"],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    size: MAX_MAIL_BYTES,
    closeTimeout: 1,
    onAuth: (auth, _session, done) => callbackify(signIn)(auth, done),
    onData: (stream, session, done) => callbackify(receive)(stream, session, done),
  });
  // A client that hangs up is reported here, and concerns nobody else.
  return server.on("error", () => undefined);
}
