export default function App() {
  return (
    <main className="flex min-h-screen flex-col items-center justify-center gap-2 bg-white p-8 text-center font-[Inter] dark:bg-zinc-950">
      <h1 className="text-lg font-semibold text-zinc-900 dark:text-zinc-100">Your app will appear here</h1>
      <p className="text-sm text-zinc-500 dark:text-zinc-400">Describe it in the chat, or write it in the Code tab.</p>
    </main>
  );
}
