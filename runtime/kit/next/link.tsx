import { Slot } from "@radix-ui/react-slot";
import type { ComponentProps, MouseEvent } from "react";
import { useRouter } from "./navigation";

export interface LinkProps extends Omit<ComponentProps<"a">, "href"> {
  href: string | { pathname?: string; query?: Record<string, string> };
  replace?: boolean;
  legacyBehavior?: boolean;
  scroll?: boolean;
  prefetch?: boolean | null;
  passHref?: boolean;
}

export default function Link({ href, replace, legacyBehavior, onClick, scroll: _s, prefetch: _p, passHref: _h, ...props }: LinkProps) {
  const router = useRouter();
  const address = typeof href === "string" ? href : `${href.pathname ?? ""}?${new URLSearchParams(href.query)}`;
  const follow = (event: MouseEvent<HTMLAnchorElement>): void => {
    onClick?.(event);
    if (event.defaultPrevented || address.startsWith("#")) return;
    event.preventDefault();
    router[replace ? "replace" : "push"](address);
  };
  const Anchor = (legacyBehavior ? Slot : "a") as "a";
  return <Anchor {...props} href={address} onClick={follow} />;
}
