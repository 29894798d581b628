import { zodResolver } from "@hookform/resolvers/zod";
import { useEffect } from "react";
import { useForm } from "react-hook-form";
import { Bar, BarChart } from "recharts";
import { z } from "zod";
import * as U from "@/components/ui";
import { Toaster as Sonner, toast } from "@/components/ui/sonner";
import { cn } from "@/lib/utils";

const menu = (name: string) => {
  const M = (part: string) => U[`${name}${part}`];
  const [Content, Label, Item, Shortcut, Separator, Check] = ["Content", "Label", "Item", "Shortcut", "Separator", "CheckboxItem"].map(M);
  return <Content><Label inset>{name}</Label><Item>Item <Shortcut>⌘K</Shortcut></Item><Separator /><Check checked>Checked</Check></Content>;
};

function Invalid() {
  const form = useForm({ resolver: zodResolver(z.object({ name: z.string().min(1, "FormMessage") })), defaultValues: { name: "" } });
  useEffect(() => void form.trigger(), [form]);
  return (
    <U.Form {...form}>
      <U.FormField name="name" render={({ field }) => (
        <U.FormItem><U.FormLabel>Name</U.FormLabel><U.FormControl><U.Input {...field} /></U.FormControl><U.FormDescription>Help</U.FormDescription><U.FormMessage /></U.FormItem>
      )} />
    </U.Form>
  );
}

const stay = { open: true, modal: false };

export default function App() {
  useEffect(() => { U.toast({ title: "Toaster" }); setTimeout(() => toast("Sonner")); }, []);
  return (
    <U.SidebarProvider>
      <U.Sidebar collapsible="icon">
        <U.SidebarContent><U.SidebarGroup><U.SidebarGroupLabel>Sidebar</U.SidebarGroupLabel><U.SidebarMenu><U.SidebarMenuItem>
          <U.SidebarMenuButton isActive tooltip="Tip" asChild><a href="#a"><span>Entry</span></a></U.SidebarMenuButton><U.SidebarMenuBadge>3</U.SidebarMenuBadge>
        </U.SidebarMenuItem></U.SidebarMenu></U.SidebarGroup>
          <U.Calendar mode="range" month={new Date(2026, 0)} selected={{ from: new Date(2026, 0, 6), to: new Date(2026, 0, 9) }} className="origin-left scale-90" />
        </U.SidebarContent>
      </U.Sidebar>
      <U.SidebarInset className={cn("block p-2", "columns-4 gap-6 p-4 [&>*]:mb-3 [&>*]:break-inside-avoid")}>
        <U.Accordion type="single" defaultValue="a"><U.AccordionItem value="a"><U.AccordionTrigger>Question</U.AccordionTrigger><U.AccordionContent>Accordion</U.AccordionContent></U.AccordionItem></U.Accordion>
        <U.Alert variant="destructive"><U.Spinner /><U.AlertTitle>Alert</U.AlertTitle><U.AlertDescription>Details</U.AlertDescription></U.Alert>
        <U.Card><U.CardHeader><U.CardTitle>Card</U.CardTitle><U.CardDescription>About</U.CardDescription><U.CardAction><U.Badge>Badge</U.Badge></U.CardAction></U.CardHeader>
          <U.CardFooter><U.ButtonGroup><U.Button>Button</U.Button><U.Button variant="outline">Two</U.Button></U.ButtonGroup></U.CardFooter></U.Card>
        <div className="flex items-center gap-2"><U.SidebarTrigger /><U.Avatar><U.AvatarFallback>AV</U.AvatarFallback></U.Avatar><U.Checkbox checked /><U.Switch checked /><U.RadioGroup value="a"><U.RadioGroupItem value="a" /></U.RadioGroup><U.Kbd>Kbd</U.Kbd></div>
        <U.Breadcrumb><U.BreadcrumbList><U.BreadcrumbItem><U.BreadcrumbLink href="/">Home</U.BreadcrumbLink></U.BreadcrumbItem><U.BreadcrumbSeparator /><U.BreadcrumbPage>Breadcrumb</U.BreadcrumbPage></U.BreadcrumbList></U.Breadcrumb>
        <U.Slider defaultValue={[20, 60]} /><U.Progress value={40} /><U.Skeleton className="h-4" /><U.Separator />
        <U.Tabs defaultValue="a"><U.TabsList><U.TabsTrigger value="a">One</U.TabsTrigger><U.TabsTrigger value="b">Two</U.TabsTrigger></U.TabsList><U.TabsContent value="a">Tabs</U.TabsContent></U.Tabs>
        <U.ToggleGroup type="single" value="a" variant="outline"><U.ToggleGroupItem value="a">ToggleGroup</U.ToggleGroupItem><U.Toggle>Toggle</U.Toggle></U.ToggleGroup>
        <Invalid />
        <U.Field><U.FieldLabel>Field</U.FieldLabel><U.Textarea /><U.FieldError errors={[{ message: "FieldError" }]} /></U.Field>
        <U.InputGroup><U.InputGroupInput /><U.InputGroupAddon>InputGroup</U.InputGroupAddon></U.InputGroup>
        <U.InputOTP maxLength={2} value="42"><U.InputOTPGroup><U.InputOTPSlot index={0} /><U.InputOTPSlot index={1} /></U.InputOTPGroup></U.InputOTP>
        <U.Select value="a"><U.SelectTrigger><U.SelectValue /></U.SelectTrigger><U.SelectContent><U.SelectItem value="a">Select</U.SelectItem></U.SelectContent></U.Select>
        <U.Table><U.TableHeader><U.TableRow><U.TableHead>Table</U.TableHead></U.TableRow></U.TableHeader><U.TableBody><U.TableRow><U.TableCell>Cell</U.TableCell></U.TableRow></U.TableBody></U.Table>
        <U.Command className="h-auto border"><U.CommandInput /><U.CommandList><U.CommandGroup heading="Group"><U.CommandItem>Command</U.CommandItem></U.CommandGroup></U.CommandList></U.Command>
        <U.Carousel className="mx-12"><U.CarouselContent><U.CarouselItem>Carousel</U.CarouselItem><U.CarouselItem>2</U.CarouselItem></U.CarouselContent><U.CarouselPrevious /><U.CarouselNext /></U.Carousel>
        <U.ChartContainer config={{ n: { label: "Chart", color: "var(--chart-2)" } }}><BarChart data={[{ n: 1 }, { n: 2 }]}><U.ChartTooltip defaultIndex={0} content={<U.ChartTooltipContent />} /><U.ChartLegend content={<U.ChartLegendContent />} /><Bar dataKey="n" fill="var(--color-n)" isAnimationActive={false} /></BarChart></U.ChartContainer>
        <U.Pagination><U.PaginationContent><U.PaginationPrevious /><U.PaginationLink isActive>1</U.PaginationLink><U.PaginationNext /></U.PaginationContent></U.Pagination>
        <div className="h-10"><U.ResizablePanelGroup direction="horizontal"><U.ResizablePanel>Resizable</U.ResizablePanel><U.ResizableHandle withHandle /><U.ResizablePanel /></U.ResizablePanelGroup></div>
        <U.ScrollArea className="h-8"><U.Collapsible open><U.CollapsibleContent>Collapsible</U.CollapsibleContent></U.Collapsible></U.ScrollArea>
        <U.Item variant="outline"><U.ItemContent><U.ItemTitle>ItemTitle</U.ItemTitle></U.ItemContent></U.Item>
        <U.NavigationMenu><U.NavigationMenuList><U.NavigationMenuItem><U.NavigationMenuTrigger>NavigationMenu</U.NavigationMenuTrigger></U.NavigationMenuItem></U.NavigationMenuList></U.NavigationMenu>
        <U.Menubar><U.MenubarMenu><U.MenubarTrigger>Menubar</U.MenubarTrigger>{menu("Menubar")}</U.MenubarMenu></U.Menubar>
        <U.ContextMenu><U.ContextMenuTrigger>ContextMenu</U.ContextMenuTrigger>{menu("ContextMenu")}</U.ContextMenu>
        <div className="flex h-44 items-start justify-between"><U.DropdownMenu {...stay}><U.DropdownMenuTrigger>Open</U.DropdownMenuTrigger>{menu("DropdownMenu")}</U.DropdownMenu>
          <U.Tooltip open><U.TooltipTrigger>Hover</U.TooltipTrigger><U.TooltipContent side="bottom">Tooltip</U.TooltipContent></U.Tooltip></div>
        <div className="h-20"><U.Popover {...stay}><U.PopoverTrigger>Open</U.PopoverTrigger><U.PopoverContent>Popover</U.PopoverContent></U.Popover></div>
        <div className="h-20"><U.HoverCard open><U.HoverCardTrigger>Open</U.HoverCardTrigger><U.HoverCardContent>HoverCard</U.HoverCardContent></U.HoverCard></div>
        {!location.hash && (
          <>
            <U.Sheet open><U.SheetContent><U.SheetHeader><U.SheetTitle>Sheet</U.SheetTitle><U.SheetDescription>About</U.SheetDescription></U.SheetHeader></U.SheetContent></U.Sheet>
            <U.Drawer open><U.DrawerContent><U.DrawerHeader><U.DrawerTitle>Drawer</U.DrawerTitle><U.DrawerDescription>About</U.DrawerDescription></U.DrawerHeader></U.DrawerContent></U.Drawer>
            <U.Dialog open><U.DialogContent><U.DialogTitle>Dialog</U.DialogTitle><U.DialogDescription>About</U.DialogDescription></U.DialogContent></U.Dialog>
            <U.AlertDialog open><U.AlertDialogContent><U.AlertDialogHeader><U.AlertDialogTitle>AlertDialog</U.AlertDialogTitle><U.AlertDialogDescription>About</U.AlertDialogDescription></U.AlertDialogHeader>
              <U.AlertDialogFooter><U.AlertDialogCancel>No</U.AlertDialogCancel><U.AlertDialogAction>Yes</U.AlertDialogAction></U.AlertDialogFooter></U.AlertDialogContent></U.AlertDialog>
          </>
        )}
        <U.Toaster /><Sonner position="bottom-left" />
      </U.SidebarInset>
    </U.SidebarProvider>
  );
}
