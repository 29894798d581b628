import type { ComponentProps, CSSProperties } from "react";

export interface ImageProps extends Omit<ComponentProps<"img">, "src"> {
  src: string | { src: string };
  fill?: boolean;
  layout?: string;
  objectFit?: CSSProperties["objectFit"];
  priority?: boolean;
  quality?: number;
  unoptimized?: boolean;
  placeholder?: string;
  blurDataURL?: string;
}

const FILLING: CSSProperties = { position: "absolute", inset: 0, width: "100%", height: "100%" };

export default function Image({ src, fill, layout, objectFit, style, ...rest }: ImageProps) {
  const { priority: _p, quality: _q, unoptimized: _u, placeholder: _h, blurDataURL: _b, ...props } = rest;
  const filling = fill || layout === "fill" ? FILLING : {};
  return <img {...props} src={typeof src === "string" ? src : src?.src} style={{ ...filling, objectFit, ...style }} />;
}
