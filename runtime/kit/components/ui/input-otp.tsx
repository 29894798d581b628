import { OTPInput, OTPInputContext } from "input-otp";
import { Dot } from "lucide-react";
import { use } from "react";
import { cn, part, type Props } from "../../lib/part";

export function InputOTP({ containerClassName, ...props }: Props<typeof OTPInput>) {
  return <OTPInput {...props} containerClassName={cn("flex items-center gap-2 has-[:disabled]:opacity-50", containerClassName)} />;
}

export const InputOTPGroup = part("div", "flex items-center");
export const InputOTPSeparator = part("div", "", { role: "separator", children: <Dot /> });

export function InputOTPSlot({ index, className, ...props }: Props<"div", { index: number }>) {
  const slot = use(OTPInputContext).slots?.[index];
  const look = "flex h-10 w-10 items-center justify-center border-y border-r border-input text-sm first:rounded-l-md first:border-l last:rounded-r-md";
  return (
    <div {...props} className={cn(look, slot?.isActive && "z-10 ring-2 ring-ring", className)}>
      {slot?.hasFakeCaret ? <span className="h-4 w-px animate-pulse bg-foreground" /> : slot?.char}
    </div>
  );
}
