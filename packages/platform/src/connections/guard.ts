import { createGuard, type Guard } from "@heddle/connectors";
import { perPlatform } from "../kernel/platform.ts";

export const guardFor = perPlatform((platform): Guard => {
  const guard = createGuard({
    allowHosts: platform.settings.allowHosts,
    aliases: {},
  });
  platform.onClose(() => guard.close());
  return guard;
});
