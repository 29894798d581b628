export { cn } from "./part";
