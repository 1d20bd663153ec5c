import { expect, test, vi } from "vitest";
import { queryWords, splitWords, wordForms } from "./words.ts";

function finds(query: string, text: string): boolean {
  const forms = splitWords(text).flatMap(wordForms);
  return queryWords(query).some((word) => forms.includes(word));
}

test.each([
  ["서울", "저는 서울에 살아요"],
  ["서울에서는", "저는 서울에 살아요"],
  ["집", "집에 가요"],
  ["iphone", "iPhone을 샀어요"],
  ["北京", "我住在北京市"],
  ["猫", "我喜欢熊猫"],
  ["東京", "私は東京でラーメンを食べました"],
  ["ﾗｰﾒﾝ", "私は東京でラーメンを食べました"],
  ["กรุงเทพ", "ผมชอบกินข้าวผัดที่กรุงเทพ"],
  ["น้ำ", "ฉันดื่มน้ำทุกวัน"],
  ["قاهرة", "أعيش في القَاهِرَة"],
  ["القاهرة", "وبالقاهرة"],
  ["احمد", "أحمد"],
  ["दिल्ली", "मैं दिल्ली में रहता हूँ।"],
  ["STRASSE", "Die Straße"],
  ["munchen", "Mün\u00adchen"],
  ["istanbul", "İSTANBUL'da"],
  ["ISPARTA", "ısparta"],
  ["οδοσ", "ΟΔΌΣ"],
  ["lodz", "Łódź"],
  ["ｃａｆé", "cafe\u0301"],
  ["ada", "mail:ada@example.com"],
])("%s finds %s", (query, text) => {
  expect(finds(query, text)).toBe(true);
});

test.each([
  ["北京", "东京"],
  ["北京市", "南京市"],
  ["京都", "私は東京に住んでいます"],
  ["서울", "겨울에 서점"],
  ["사과", "사람"],
  ["パン", "バン"],
  ["ข้าว", "ข่าว"],
  ["दिल", "दाल"],
  ["pizza", "pizzazz"],
])("%s does not find %s", (query, text) => {
  expect(finds(query, text)).toBe(false);
});

test("no form of a word holds half a character, which a database would refuse", () => {
  expect(splitWords("서울\u{1d165}").flatMap(wordForms)).toEqual(["서울\u{1d165}", "서", "서울"]);
});

test("a long text without spaces is segmented in short pieces, and no word is cut between two", () => {
  const segment = vi.spyOn(Intl.Segmenter.prototype, "segment");
  const words = splitWords(`猫${"北京大学".repeat(2000)}`);
  const lengths = segment.mock.calls.map(([text]) => text.length);
  segment.mockRestore();
  expect(new Set(words)).toEqual(new Set(["猫", "北京", "大学"]));
  expect(Math.max(...lengths)).toBeLessThanOrEqual(256);
  expect(lengths.length).toBeLessThan(40);
});

test("a word of millions of letters or marks is split without running out of stack", () => {
  expect(splitWords("é".repeat(2e6)).join("")).toHaveLength(2e6);
  expect(splitWords(`a${"\u0301\u0323".repeat(1e6)} b`)).toEqual(["a", "b"]);
});
