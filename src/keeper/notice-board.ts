const KEPT = 20;

/** Things to say once to each client. What was posted while nobody asked waits for whoever comes next. */
export class NoticeBoard {
  #notices: { number: number; text: string }[] = [];
  #posted = 0;
  #heard = 0;

  post(text: string): void {
    if (this.#notices.some((notice) => notice.number > this.#heard && notice.text === text)) return;
    this.#notices = [...this.#notices.slice(1 - KEPT), { number: ++this.#posted, text }];
  }

  /** For a notice that is true no longer. Whoever has not read it yet never will. */
  withdraw(text: string): void {
    this.#notices = this.#notices.filter((notice) => notice.text !== text);
  }

  /** Answers a function that gives one client what it has not been given yet. */
  subscribe(): () => string[] {
    let cursor = this.#heard;
    return () => {
      const news = this.#notices.filter(({ number }) => number > cursor).map(({ text }) => text);
      cursor = this.#heard = this.#posted;
      return news;
    };
  }
}
