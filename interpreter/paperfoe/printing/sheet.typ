// Lays out a `Sheet`. It arrives as JSON, so nothing in a pack is ever read as markup.
#import "entries.typ": *
#import "aid.typ": aid, aid-margin
#import "handouts.typ": handout, record-sheet
#import "cards.typ": card-pages

#set document(title: sheet.title, date: none)
#let (lang, ..variants) = tongue.code.split("-")
#set text(font: "Libertinus Serif", size: 10.5pt, lang: lang, region: variants.find(it => it.len() == 2), dir: direction)
#set par(leading: 0.55em, spacing: 0.7em)
#let margin = if sheet.aid == () { (x: 16mm, top: 15mm, bottom: 19mm) } else { aid-margin }
#set page(paper: sys.inputs.paper, margin: margin, footer: context {
  set text(size: 8pt, fill: faint)
  grid(columns: (1fr, auto), gutter: 1em, sheet.credit, counter(page).display("1 / 1", both: true))
})
#show heading.where(level: 1): it => block(above: 1.3em, below: 0.7em, width: 100%, sticky: true,
  stroke: (bottom: 0.8pt + ink), inset: (bottom: 3pt), text(size: 13.5pt, fill: ink, it.body))
// A word too long for a card or a cell may break between these boxes.
#show regex("[^\\s\\p{Han}\\p{Hiragana}\\p{Katakana}]{24,}"): it => it.text.clusters().chunks(4).map(part => box(part.join())).join()
// A card's numbers lead to entries, which are then printed apart.
#show link: it => if sheet.is_only_cards { it.body } else { it }

#let is-record(chapter) = chapter.with_aid and chapter.entries.all(it => it.grid != none and it.grid.blanks > 0)
#let record = sheet.chapters.find(is-record)

#if sheet.aid != () {
  aid(sheet.title, sheet.aid, after: (width, height) => if record != none { record-sheet(record, width, height) })
} else if not sheet.is_only_cards {
  par(text(size: 22pt, weight: "bold", fill: ink, sheet.title))
  par(sheet.description)
  if record != none { layout(room => record-sheet(record, room.width, 0pt)) }
}

#for chapter in sheet.chapters.filter(it => not is-record(it)) {
  if chapter.with_aid { handout(chapter); continue }
  if chapter.opens_part != "" {
    pagebreak(weak: true)
    block(sticky: true, text(size: 17pt, weight: "bold", fill: ink, chapter.opens_part))
  }
  heading(chapter.title)
  if chapter.note != "" { block(sticky: true, text(fill: faint, chapter.note)) }
  for each in chapter.entries { entry(each) }
}

#card-pages(sheet.cards)
