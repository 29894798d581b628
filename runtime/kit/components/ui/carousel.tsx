import useEmbla, { type UseEmblaCarouselType } from "embla-carousel-react";
import { ArrowLeft, ArrowRight } from "lucide-react";
import { createContext, use, useEffect, useReducer } from "react";
import { cn, type Props } from "../../lib/part";
import { Button, type ButtonProps } from "./button";

export type CarouselApi = UseEmblaCarouselType[1];

interface Options {
  opts?: Parameters<typeof useEmbla>[0];
  plugins?: Parameters<typeof useEmbla>[1];
  orientation?: "horizontal" | "vertical";
  setApi?: (api: CarouselApi) => void;
}

const Shared = createContext<{ viewport?: UseEmblaCarouselType[0]; api?: CarouselApi; upright?: boolean }>({});

export function Carousel({ opts, plugins, orientation, setApi, className, ...props }: Props<"div", Options>) {
  const upright = orientation === "vertical";
  const [viewport, api] = useEmbla({ ...opts, axis: upright ? "y" : "x" }, plugins);
  const [, redraw] = useReducer((count: number) => count + 1, 0);
  useEffect(() => {
    api?.on("select", redraw).on("reInit", redraw);
    return () => void api?.off("select", redraw).off("reInit", redraw);
  }, [api]);
  useEffect(() => void (api && setApi?.(api)), [api, setApi]);
  return (
    <Shared value={{ viewport, api, upright }}>
      <div
        role="region"
        aria-roledescription="carousel"
        onKeyDown={({ key }) => (key === "ArrowLeft" ? api?.scrollPrev() : key === "ArrowRight" && api?.scrollNext())}
        {...props}
        className={cn("relative", className)}
      />
    </Shared>
  );
}

export function CarouselContent({ className, ...props }: Props<"div">) {
  const { viewport, upright } = use(Shared);
  return (
    <div ref={viewport} className="overflow-hidden">
      <div {...props} className={cn("flex", upright ? "-mt-4 flex-col" : "-ml-4", className)} />
    </div>
  );
}

export function CarouselItem({ className, ...props }: Props<"div">) {
  const gap = use(Shared).upright ? "pt-4" : "pl-4";
  return <div role="group" aria-roledescription="slide" {...props} className={cn("min-w-0 shrink-0 grow-0 basis-full", gap, className)} />;
}

function Step({ back, className, ...props }: ButtonProps & { back?: boolean }) {
  const { api, upright } = use(Shared);
  const place = upright
    ? ["left-1/2 -translate-x-1/2 rotate-90", back ? "-top-12" : "-bottom-12"]
    : ["top-1/2 -translate-y-1/2", back ? "-left-12" : "-right-12"];
  return (
    <Button
      variant="outline"
      size="icon-sm"
      aria-label={back ? "Previous slide" : "Next slide"}
      disabled={!(back ? api?.canScrollPrev() : api?.canScrollNext())}
      onClick={() => (back ? api?.scrollPrev() : api?.scrollNext())}
      {...props}
      className={cn("absolute rounded-full", place, className)}
    >
      {back ? <ArrowLeft /> : <ArrowRight />}
    </Button>
  );
}

export const CarouselPrevious = (props: ButtonProps) => <Step back {...props} />;
export const CarouselNext = (props: ButtonProps) => <Step {...props} />;
