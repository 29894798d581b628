import { GripVertical } from "lucide-react";
import { PanelGroup, PanelResizeHandle } from "react-resizable-panels";
import { cn, type Props, RING } from "../../lib/part";

export { Panel as ResizablePanel } from "react-resizable-panels";

type Direction = "horizontal" | "vertical";

export function ResizablePanelGroup({ orientation, direction, ...props }: Partial<Props<typeof PanelGroup, { orientation: Direction }>>) {
  return <PanelGroup direction={direction ?? orientation ?? "horizontal"} {...props} />;
}

export function ResizableHandle({ withHandle, className, ...props }: Props<typeof PanelResizeHandle, { withHandle?: boolean }>) {
  const look = "group/handle flex w-px items-center justify-center bg-border data-[panel-group-direction=vertical]:h-px data-[panel-group-direction=vertical]:w-full";
  return (
    <PanelResizeHandle {...props} className={cn(look, RING, className)}>
      {withHandle && <GripVertical className="z-10 h-4 w-3 shrink-0 rounded-sm bg-border group-data-[panel-group-direction=vertical]/handle:rotate-90" />}
    </PanelResizeHandle>
  );
}
