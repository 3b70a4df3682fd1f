import { createGuard, type Guard } from "@heddle/connectors";
import { DEMO_HOST, demoAddress } from "../demo/servers.ts";
import { perPlatform } from "../kernel/platform.ts";

export const guardFor = perPlatform((platform): Guard => {
  const guard = createGuard({
    allowHosts: platform.settings.allowHosts,
    aliases: { [DEMO_HOST]: (port) => demoAddress(platform, port) },
  });
  platform.onClose(() => guard.close());
  return guard;
});
