const START = new Date(2026, 0, 1);

/** Half a year of sample sales, so that each period has one before it to compare with. */
export const days = Array.from({ length: 180 }, (_, day) => {
  const orders = Math.round(62 + day * 0.32 + 11 * Math.sin(day / 3.1) + 6 * Math.sin(day * 1.3));
  return {
    date: new Date(START.getFullYear(), 0, day + 1).toLocaleDateString("en", { month: "short", day: "numeric" }),
    orders,
    revenue: Math.round(orders * (41 + 3 * Math.sin(day / 9))),
    visitors: Math.round(orders * (29 + 2 * Math.cos(day / 14))),
  };
});

export const channels = [
  { name: "Search", share: 42 },
  { name: "Direct", share: 27 },
  { name: "Newsletter", share: 19 },
  { name: "Social", share: 12 },
];

export const products = [
  { name: "Linen apron", stock: 124, price: 48, share: 0.31 },
  { name: "Stoneware mug", stock: 9, price: 22, share: 0.26 },
  { name: "Walnut board", stock: 57, price: 64, share: 0.24 },
  { name: "Copper kettle", stock: 0, price: 96, share: 0.19 },
];
