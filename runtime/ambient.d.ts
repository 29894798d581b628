/** Set by the bundler: identifies the toolchain that this script belongs to. */
declare const RUNTIME_ID: string;

declare module "*.css" {
  const text: string;
  export default text;
}

declare module "tailwindcss3/lib/*";
declare module "tailwindcss-animate";

/** Set by Python, around the script that goes into a production bundle. */
declare const LIVE_STYLES: import("./messages.gen").Styles;

/** Set by Python, around the script that goes into an export. */
declare const EXPORTED: { files: string[]; addresses: Record<string, number>; routes: boolean; absent: string };
