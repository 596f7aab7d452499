// A player aid in two columns, and the record sheet that goes with it.
#import "entries.typ": *

#let aid-margin = (x: 11mm, top: 11mm, bottom: 15mm)
#let gutter = 6mm
#let gap = 0.62em
#let wash = rgb("#e8eef6")
#let sizes = (10.5pt, 10pt, 9.5pt, 9pt, 8.5pt)
// The type shrinks to make room for a record sheet only if that takes less than this share of a page.
#let small-share = 0.4

// As narrow as these words can be set. Some scripts need no space to break at, and nor does a very long word.
#let breaks = regex("[\\p{Han}\\p{Hiragana}\\p{Katakana}]{3}|[^\\s\\p{Han}\\p{Hiragana}\\p{Katakana}]{23}")
#let word-by-word(spans) = spans.map(((content, ..rest)) => (content.replace(breaks, it => it.text + " ").replace(" ", "\n"), ..rest))

// The columns that want least are satisfied first, so that short cells stay on one line.
#let shared(least, wants, spare) = {
  let widths = least
  let order = range(least.len()).sorted(key: x => wants.at(x))
  for (done, x) in order.enumerate() {
    let rest = order.slice(done).map(x => calc.sqrt(wants.at(x))).sum()
    let fair = if rest == 0 { 0pt } else { spare * calc.sqrt(wants.at(x)) / rest }
    let given = if wants.at(x) * 1pt < spare / (order.len() - done) { wants.at(x) * 1pt } else { fair }
    widths.at(x) += given
    spare -= given
  }
  widths.map(each => each + spare / widths.len())
}

#let banded(found, inset: (x: 0.4em, y: 0.36em), lines: false) = layout(room => {
  let all = (found.header, ..found.rows).filter(row => row != ())
  if all == () { return }
  let count = all.first().len()
  let has-header = found.header != ()
  let (least, most) = ((), ())
  for x in range(count) {
    let cells = all.enumerate().map(((y, row)) => (row.at(x), if y == 0 and has-header { strong } else { it => it }))
    let breadth(weight, spans) = measure(text(size: 0.95em, box(inset: (x: inset.x), weight(words(spans))))).width + 1pt
    least.push(calc.max(..cells.map(((spans, weight)) => breadth(weight, word-by-word(spans)))))
    most.push(calc.max(..cells.map(((spans, weight)) => breadth(weight, spans))))
  }
  // No word is broken: the type shrinks first. Room to spare goes to the columns with most to say.
  set text(size: 0.95em * calc.min(1, room.width / least.sum()))
  let wants = least.zip(most).map(((low, high)) => calc.clamp((high - low).pt(), 0, calc.max(0, (room.width - low).pt())))
  let spare = calc.max(0pt, room.width - least.sum())
  let columns = if lines and not has-header { (calc.min(most.first(), room.width / 2), 1fr) }
    else if lines { least.map(each => each + spare / count) }
    else if most.sum() <= room.width { most.map(each => each + (room.width - most.sum()) / count) }
    else { shared(least, wants, spare) }
  if least.sum() > room.width { columns = least.map(each => each.pt() * 1fr) }
  let head = heading-rows(found)
  table(
    columns: columns, inset: inset,
    stroke: if lines { rule } else { (x, y) => (top: if y == 0 { 0.6pt + ink }, bottom: if y + 1 == head.count + found.rows.len() { 0.6pt + ink }) },
    align: (x, y) => horizon + if found.aligned != () { (left: start, center: center, right: end).at(found.aligned.at(x)) }
      else if found.tests <= x and x < found.tests + found.marks { center } else { start },
    fill: (x, y) => if y < head.count { rgb("#cfdaea") } else if not lines and calc.odd(y - head.count) { wash },
    ..if has-header { (table.header(..head.cells),) },
    ..found.rows.map(row => row.map(words)).flatten(),
  )
})

#let disc(number) = box(width: 1.25em, height: 0.7em, place(center + horizon, circle(radius: 0.6em, fill: ink, inset: 0pt,
  align(center + horizon, text(fill: white, weight: "bold", size: 0.85em, str(number))))))
#let hanging(mark, body) = grid(columns: (1.7em, 1fr), mark, body)

#let steps(lines, depth: 0, first: 0) = for (index, line) in lines.enumerate(start: first) {
  let mark = text(fill: ink, weight: "bold", numbering(("1.", "a.", "i.").at(calc.rem(depth, 3)), index + 1))
  hanging(mark, {
    par(words(line.text) + reason(line))
    steps(line.inside, depth: depth + 1)
  })
  if line.grid != none { banded(line.grid) }
}

#let drawn(it) = {
  let is-sentence = it.lines == () and it.chart == () and it.grid == none
  if it.title != () or it.lead != () {
    block(sticky: not is-sentence, above: if it.title == () { gap } else { 0.9em }, {
      if it.title != () { text(fill: ink, strong(words(it.title) + if is-sentence [: ] else if it.lead != () [. ])) }
      if is-sentence { words(it.lead) } else { text(fill: faint, size: 0.92em, words(it.lead)) }
    })
  }
  steps(it.lines, first: it.at("first", default: 0))
  if it.chart != () { block(text(size: 0.95em, chart(it.chart))) }
  if it.grid != none { banded(it.grid) }
}

#let bar(body, size: 1.1em) = block(width: 100%, fill: ink, inset: (x: 0.5em, y: 0.42em), sticky: true,
  text(fill: white, weight: "bold", size: size, body))

#let figured(it) = layout(room => {
  if it.picture.file == none { return emph(it.picture.words) }
  let whole(width) = image(it.picture.file, width: width, alt: it.picture.words)
  let natural = measure(whole(auto))
  // A drawing has no size of its own, and a small photograph is not blown up.
  let width = if it.picture.file.ends-with(".svg") { room.width } else { calc.min(room.width, natural.width) }
  block(width: 100%, breakable: false, align(center, {
    whole(calc.min(width, 80mm * (natural.width / natural.height)))
    if it.text != () { par(text(fill: faint, size: 0.92em, words(it.text))) }
  }))
})

#let passage(it, depth: 0) = {
  if it.kind == "heading" {
    let body = words(it.text)
    if it.number == 1 { bar(body, size: 1.35em) } else if it.number == 2 { bar(body) } else {
      block(width: 100%, sticky: true, stroke: (bottom: 0.6pt + ink), inset: (bottom: 0.25em), text(fill: ink, weight: "bold", body))
    }
  } else if it.kind == "paragraph" { par(words(it.text)) }
  else if it.kind == "list" {
    for (index, item) in it.items.enumerate() {
      let mark = if it.number == none { text(fill: ink)[#h(0.4em)•] } else if depth == 0 { disc(it.number + index) }
        else { text(fill: ink, weight: "bold")[#(it.number + index).] }
      block(above: 0.75em, hanging(mark, for each in item { passage(each, depth: depth + 1) }))
    }
  } else if it.kind == "box" {
    block(width: 100%, fill: rgb("#fbf3dd"), stroke: at-start(2pt + rgb("#c9971c")), inset: 0.55em,
      for each in it.items.first() { passage(each, depth: depth) })
  } else if it.kind == "picture" { figured(it) }
  else if it.kind == "rule" { line(length: 100%, stroke: rule) }
  else { drawn(it.entry) }
}

#let line-count(lines) = lines.map(line => 1 + line-count(line.inside)).sum(default: 0)

// What a column is never broken within: a heading and a lead-in stay with what follows, and a long list may part between items.
#let pieces(passages) = {
  let (found, waiting) = ((), ())
  for (index, it) in passages.enumerate() {
    let parts = if it.kind == "list" {
      it.items.enumerate().map(((place, item)) => (..it, items: (item,), number: if it.number != none { it.number + place }))
    } else if it.kind == "drawn" and line-count(it.entry.lines) > 12 {
      it.entry.lines.enumerate().map(((place, line)) => (..it, kind: if place == 0 { "drawn" } else { "continued" },
        entry: (..it.entry, lines: (line,), first: place, ..if place > 0 { (title: (), lead: ()) })))
    } else { (it,) }
    let next = passages.at(index + 1, default: none)
    let leads = next != none and (it.kind == "heading" or (it.kind == "paragraph" and next.kind in ("drawn", "table", "list", "picture")))
    for part in parts {
      waiting.push(part)
      if not leads {
        let above = if waiting.first().kind == "heading" { 1.15em } else if waiting.first().kind in ("list", "continued") { 0.75em } else { 0.9em }
        found.push((body: waiting.map(passage).join(), wide: it.wide, above: above))
        waiting = ()
      }
    }
  }
  found
}

#let tall(run) = run.map(it => it.height + it.above).sum(default: 0pt) - if run == () { 0pt } else { run.first().above }
#let fitting(run, room) = {
  let count = 0
  while count < run.len() and tall(run.slice(0, count + 1)) <= room { count += 1 }
  count
}

// Each page as bands of one or two columns, the last two of equal length, and the room left on the last page.
// `none` if a piece is taller than a page.
#let paged(run, first-room, full-room) = {
  let (pages, room) = (((),), first-room)
  while run != () {
    let wide = run.first().wide
    let alike = run.slice(0, run.position(it => it.wide != wide))
    let left = fitting(alike, room)
    let taken = left + if wide { 0 } else { fitting(alike.slice(left), room) }
    if taken == 0 and pages.last() == () { return none }
    if taken > 0 {
      let band = alike.slice(0, taken)
      let parted(at) = (band.slice(0, at), band.slice(at))
      let columns = if wide { (band,) } else {
        parted(range(taken, 0, step: -1).sorted(key: at => calc.max(..parted(at).map(tall))).first())
      }
      pages.last().push(columns)
      room -= calc.max(..columns.map(tall)) + 12pt
      run = run.slice(taken)
    }
    if taken < alike.len() { pages.push(()); room = full-room }
  }
  (pages: pages, room: room)
}

// `after` gives what follows the aid, such as its record sheet, for the width and height that it may fill.
#let aid(title, passages, after: (width, height) => none) = context {
  set par(leading: 0.5em, spacing: gap)
  set block(spacing: gap)
  let (margin, all) = (aid-margin, pieces(passages))
  let (width, height) = (page.width - 2 * margin.x, page.height - margin.top - margin.bottom - 2pt)
  let banner = block(width: 100%, below: 10pt, stroke: (bottom: 2pt + ink), inset: (bottom: 6pt),
    text(size: 20pt, weight: "bold", fill: ink, title))
  let styled(size, body) = { set par(leading: 0.5em, spacing: gap); set block(spacing: gap); text(size: size, body) }
  let needed = measure(after(width, 0pt), width: width).height
  let tried(size) = {
    let run = all.map(it => (..it, above: it.above.em * size,
      height: measure(styled(size, it.body), width: if it.wide { width } else { (width - gutter) / 2 }).height))
    let found = paged(run, height - measure(banner, width: width).height - 10pt, height)
    if found != none { (..found, size: size, is-full: needed > calc.max(0pt, found.room)) }
  }
  // The largest type that takes no more pages than the smallest does. A long aid is simply left to flow.
  let best = if all.len() <= 300 { tried(sizes.last()) }
  banner
  if best == none { return styled(9.5pt, columns(2, gutter: gutter, passages.map(passage).join())) + after(width, 0pt) }
  let cost(it) = (it.pages.len(), int(it.is-full and needed < height * small-share))
  for size in sizes.slice(0, -1) {
    let larger = tried(size)
    if larger != none and cost(larger) <= cost(best) { best = larger; break }
  }
  let column(run) = for it in run { block(width: 100%, above: it.above, below: 0pt, it.body) }
  let band(columns) = block(above: 0pt, below: 12pt, grid(columns: (1fr,) * columns.len(), column-gutter: gutter, ..columns.map(column)))
  styled(best.size, best.pages.map(bands => bands.map(band).join()).join(pagebreak(weak: true)))
  after(width, if best.is-full { height } else { best.room })
}
