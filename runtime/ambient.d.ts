/** Set by the bundler: identifies the toolchain that this script belongs to. */
declare const RUNTIME_ID: string;

declare module "*.css" {
  const text: string;
  export default text;
}
