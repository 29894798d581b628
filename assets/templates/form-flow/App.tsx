import { useState } from "react";
import { zodResolver } from "@hookform/resolvers/zod";
import { Check, Flower2, PartyPopper } from "lucide-react";
import { useForm } from "react-hook-form";
import { z } from "zod";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Form, FormControl, FormField, FormItem, FormLabel, FormMessage } from "@/components/ui/form";
import { Input } from "@/components/ui/input";
import { RadioGroup, RadioGroupItem } from "@/components/ui/radio-group";

export const title = "Book a workshop";

const WORKSHOPS = [
  { name: "Wheel throwing", when: "Saturday, 10:00 to 13:00", price: 65 },
  { name: "Hand building", when: "Saturday, 14:00 to 16:30", price: 50 },
  { name: "Glazing", when: "Sunday, 11:00 to 13:00", price: 40 },
];
const schema = z.object({
  workshop: z.string(),
  name: z.string().trim().min(1, "Tell us who is coming."),
  email: z.email("Enter an address like you@example.com."),
});
type Booking = z.infer<typeof schema>;

const STEPS: { name: string; heading: string; fields: (keyof Booking)[] }[] = [
  { name: "Workshop", heading: "What would you like to learn?", fields: ["workshop"] },
  { name: "Your details", heading: "Who is the place for?", fields: ["name", "email"] },
  { name: "Review", heading: "Does this look right?", fields: [] },
];

export default function App() {
  const [step, setStep] = useState(0);
  const form = useForm<Booking>({ resolver: zodResolver(schema), mode: "onTouched", defaultValues: { workshop: WORKSHOPS[0].name, name: "", email: "" } });
  const booking = form.watch();
  const chosen = WORKSHOPS.find(({ name }) => name === booking.workshop)!;

  async function next(event: React.FormEvent) {
    event.preventDefault();
    if (await form.trigger(STEPS[step].fields, { shouldFocus: true })) setStep(step + 1);
  }

  return (
    <main className="grid min-h-screen place-items-center bg-teal-50 p-4 text-foreground dark:bg-background">
      <Card className="grid w-full max-w-4xl overflow-hidden rounded-2xl shadow-xl shadow-teal-900/10 md:grid-cols-[280px_1fr]">
        <aside className="space-y-8 bg-teal-800 p-6 text-white dark:bg-teal-950 md:p-8">
          <h1 className="flex items-center gap-2 text-lg font-semibold"><Flower2 /> {title}</h1>
          <ol className="flex gap-5 md:flex-col">
            {STEPS.map(({ name }, index) => (
              <li key={name} aria-current={index === step ? "step" : undefined} className="flex items-center gap-3 text-sm font-medium">
                <span className={`grid size-8 place-items-center rounded-full border ${index <= step ? "border-white bg-white text-teal-900" : "border-white/40"}`}>
                  {index < step ? <Check className="size-4" /> : index + 1}
                </span>
                <span className={index === step ? "" : "hidden text-teal-100 md:inline"}>{name}</span>
              </li>
            ))}
          </ol>
        </aside>

        {step === STEPS.length ? (
          <div role="status" className="flex min-h-[480px] flex-col items-center justify-center gap-3 p-8 text-center">
            <PartyPopper className="size-10 text-primary" />
            <h2 className="text-2xl font-semibold">You are booked</h2>
            <p className="text-muted-foreground">{chosen.name}, {chosen.when}. Bring clothes that can get muddy.</p>
            <Button variant="outline" className="mt-3" onClick={() => { form.reset(); setStep(0); }}>Book another</Button>
          </div>
        ) : (
          <Form {...form}>
            <form noValidate onSubmit={next} className="flex min-h-[480px] flex-col gap-5 p-6 md:p-10">
              <h2 className="text-2xl font-semibold tracking-tight">{STEPS[step].heading}</h2>
              {step === 0 && (
                <RadioGroup aria-label="Workshop" value={booking.workshop} onValueChange={(name) => form.setValue("workshop", name)} className="gap-3">
                  {WORKSHOPS.map(({ name, when, price }) => (
                    <label key={name} className="flex cursor-pointer items-center gap-4 rounded-xl border p-4 has-[[data-state=checked]]:border-primary has-[[data-state=checked]]:bg-primary/5">
                      <RadioGroupItem value={name} />
                      <span className="flex-1 font-medium">{name}<span className="block text-sm font-normal text-muted-foreground">{when}</span></span>
                      <span className="font-semibold">${price}</span>
                    </label>
                  ))}
                </RadioGroup>
              )}
              {step === 1 && (["name", "email"] as const).map((name) => (
                <FormField key={name} name={name} render={({ field }) => (
                  <FormItem>
                    <FormLabel className="capitalize">{name}</FormLabel>
                    <FormControl><Input {...field} autoComplete={name} /></FormControl>
                    <FormMessage />
                  </FormItem>
                )} />
              ))}
              {step === 2 && (
                <dl className="divide-y rounded-xl border px-4 text-sm">
                  {Object.entries({ Workshop: chosen.name, When: chosen.when, Name: booking.name, Email: booking.email, Total: `$${chosen.price}` }).map(([term, value]) => (
                    <div key={term} className="flex justify-between gap-4 py-3"><dt className="text-muted-foreground">{term}</dt><dd className="truncate font-medium">{value}</dd></div>
                  ))}
                </dl>
              )}
              <div className="mt-auto flex justify-end gap-2">
                {step > 0 && <Button type="button" variant="ghost" onClick={() => setStep(step - 1)}>Back</Button>}
                <Button className="px-6">{step === 2 ? "Book my place" : "Continue"}</Button>
              </div>
            </form>
          </Form>
        )}
      </Card>
    </main>
  );
}
