"use client";

import { isAtLeast, ROLES } from "@heddle/platform/access/scopes";
import { UserPlus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api, type OperationOutput, refresh, useCan, useOperation, useOperationMutation, useSession } from "@/api";
import { formatRelative, humanize } from "@/lib/format";
import { Section } from "@/shell/page";
import { Avatar } from "@/ui/avatar";
import { Badge } from "@/ui/badge";
import { Button } from "@/ui/button";
import { useConfirm } from "@/ui/confirm";
import { MenuItem, MoreMenu } from "@/ui/menu";
import { Row, Rows } from "@/ui/rows";
import { Select } from "@/ui/select";
import { Loaded } from "@/ui/states";
import { warnOfStopped } from "../warn-of-stopped";
import { InviteDialog, TeamsDialog } from "./member-dialogs";
import { ROLE_NOTES, roleOptions } from "./roles";

type Member = OperationOutput<"members.list">["members"][number];

export function MembersPage(): ReactNode {
  const list = useOperation("members.list", {});
  const canWrite = useCan("members:write");
  const [inviting, setInviting] = useState(false);
  const revoke = useOperationMutation("members.revokeInvitation", {
    refresh: ["members"],
    done: "The invitation is withdrawn.",
  });
  const invitations = list.data?.invitations ?? [];
  const invite = (
    <Button variant="primary" icon={<UserPlus />} onClick={() => setInviting(true)}>
      Invite
    </Button>
  );
  return (
    <>
      <Section
        title="Members"
        description="Who is in this workspace, and what each may do."
        actions={canWrite && invite}
      >
        <Loaded query={list}>
          {({ members }) => (
            <Rows>
              {members.map((member) => (
                <MemberRow key={member.userId} member={member} />
              ))}
            </Rows>
          )}
        </Loaded>
      </Section>
      {invitations.length > 0 && (
        <Section title="Invited">
          <Rows>
            {invitations.map(({ id, email, role, expiresAt }) => (
              <Row key={id} title={email} detail={`${humanize(role)} · expires ${formatRelative(expiresAt)}`}>
                {canWrite && (
                  <Button
                    size="sm"
                    aria-label={`Withdraw the invitation of ${email}`}
                    onClick={() => revoke.mutate({ id })}
                  >
                    Withdraw
                  </Button>
                )}
              </Row>
            ))}
          </Rows>
        </Section>
      )}
      <Section title="Roles">
        <dl className="grid grid-cols-[6rem_1fr] gap-y-1.5">
          {ROLES.map((role) => (
            <div key={role} className="contents">
              <dt className="font-medium">{humanize(role)}</dt>
              <dd className="text-muted">{ROLE_NOTES[role]}</dd>
            </div>
          ))}
        </dl>
      </Section>
      {inviting && <InviteDialog onClose={() => setInviting(false)} />}
    </>
  );
}

function MemberRow({ member }: { member: Member }): ReactNode {
  const { userId, name, email, role, teams } = member;
  const session = useSession();
  const own = session.role!;
  const isYou = userId === session.user.id;
  const canChange = useCan("members:write") && isAtLeast(own, role);
  const [editingTeams, setEditingTeams] = useState(false);
  const confirm = useConfirm();
  const update = useOperationMutation("members.update", {
    refresh: ["members", "session"],
    done: "The role is changed.",
    onSuccess: warnOfStopped,
  });
  const remove = (): void =>
    confirm({
      title: `Remove ${name}?`,
      description:
        "They lose access at once, and their API keys stop working. Their workflows stay, but those that use a restricted connection stop until someone else publishes them.",
      action: "Remove",
      run: () =>
        api("members.remove", { userId })
          .then(warnOfStopped)
          .then(() => refresh("members")),
    });
  return (
    <Row
      icon={<Avatar name={name} />}
      title={name}
      badges={isYou && <Badge>You</Badge>}
      detail={[email, ...teams].join(" · ")}
    >
      {canChange ? (
        <>
          <Select
            aria-label={`Role of ${name}`}
            className="w-28"
            value={role}
            options={roleOptions(own)}
            onChange={(next) => update.mutate({ userId, role: next })}
          />
          <MoreMenu label={`More for ${name}`}>
            <MenuItem onSelect={() => setEditingTeams(true)}>Set teams</MenuItem>
            {!isYou && (
              <MenuItem danger onSelect={remove}>
                Remove
              </MenuItem>
            )}
          </MoreMenu>
        </>
      ) : (
        <span className="pr-1 text-muted">{humanize(role)}</span>
      )}
      {editingTeams && <TeamsDialog userId={userId} name={name} teams={teams} onClose={() => setEditingTeams(false)} />}
    </Row>
  );
}
