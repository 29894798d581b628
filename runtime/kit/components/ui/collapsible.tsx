export { Root as Collapsible, Content as CollapsibleContent, Trigger as CollapsibleTrigger } from "@radix-ui/react-collapsible";
