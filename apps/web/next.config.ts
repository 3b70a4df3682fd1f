import type { NextConfig } from "next";

const config: NextConfig = {
  output: "export",
  agentRules: false,
  devIndicators: false,
  poweredByHeader: false,
  allowedDevOrigins: ["127.0.0.1"],
  // `npm run typecheck` does this, so a first start does not wait for it.
  typescript: { ignoreBuildErrors: true },
  experimental: { agentUpgrade: false, optimizePackageImports: ["radix-ui", "simple-icons"] },
};

export default config;
