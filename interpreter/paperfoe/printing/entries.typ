// The parts of a sheet: words, lists, tables and flowcharts.
#let sheet = json(bytes(sys.inputs.sheet))
#let tongue = sheet.tongue
#let is-rtl = tongue.direction == "rtl"
#let direction = if is-rtl { rtl } else { ltr }
// For an inset or a stroke on the side where lines begin.
#let at-start(value) = if is-rtl { (right: value) } else { (left: value) }
#let onward = if is-rtl { -1 } else { 1 }

#let ink = rgb("#1d3557")
#let faint = luma(90)
#let tint = luma(236)
#let rule = 0.5pt + luma(150)

#let badge(number) = box(fill: ink, radius: 2pt, inset: (x: 3pt), outset: (y: 2pt), text(fill: white, weight: "bold", number))
#let pointer(number) = [#sym.space.nobreak.narrow#link(label("entry-" + number), box(stroke: 0.5pt + ink, radius: 2pt,
  inset: (x: 2pt), outset: (y: 1.6pt), text(size: 0.8em, fill: ink, weight: "bold", style: "normal", number)))]
#let icon(picture) = box(height: 1.15em, baseline: 0.22em, image(picture.file, height: 1.15em, alt: picture.words))
#let words(spans) = for (content, style, picture) in spans {
  if picture != none and picture.file != none { icon(picture) }
  else if style == "aside" { text(fill: faint, size: 0.9em, content) }
  else if style == "code" { text(font: "DejaVu Sans Mono", size: 0.82em, content) }
  else if style == "strong" { strong(content) }
  else if style == "name" { emph(content) }
  else if style == "said" { text(fill: ink, content) }
  else if style == "number" { pointer(content) }
  else { content }
}
#let reason(line) = if line.reason != () { text(fill: faint, size: 0.92em)[ #tongue.because.map(part => [#part]).join(words(line.reason))] }

// A grid says above its columns what they stand for.
#let heading-rows(found) = {
  let cells = found.header.map(cell => strong(words(cell)))
  if found.across == () or cells.len() == found.tests { return (cells: cells, count: int(cells != ())) }
  let over = table.cell(colspan: cells.len() - found.tests, align: center, stroke: (bottom: rule), strong(words(found.across)))
  (cells: (..cells.slice(0, found.tests).map(table.cell.with(rowspan: 2, align: bottom)), over, ..cells.slice(found.tests)), count: 2)
}

#let tabled(found) = {
  let head = heading-rows(found)
  let count = (found.header, ..found.rows).map(row => row.len()).sorted().last()
  let kept = count - found.blanks
  set text(size: if count > 11 { 7pt } else if count > 7 { 8.5pt } else { 9.5pt }, hyphenate: true)
  table(
    columns: (auto,) * kept + (if found.blanks > 1 { 19mm } else { 30mm },) * found.blanks,
    inset: (x: 4.5pt, y: 4pt), stroke: rule,
    align: (x, y) => if found.tests <= x and x < found.tests + found.marks { center + horizon } else { start },
    fill: (x, y) => if y < head.count { luma(218) } else if x < found.tests { luma(244) },
    table.header(..head.cells),
    ..found.rows.map(row => row.map(cell => table.cell(breakable: cell.map(span => span.at(0).len()).sum(default: 0) > 400, words(cell)))).flatten(),
  )
}

// Half a small table is easily taken for the whole.
#let kept-whole(body, rows) = if rows > 16 { body } else {
  context block(breakable: measure(body, width: page.width - 32mm).height > 90mm, body)
}

#let listed(lines, depth: 0) = enum(numbering: ("1.", "a.", "i.").at(calc.rem(depth, 3)), spacing: 0.65em,
  ..lines.map(line => {
    words(line.text) + reason(line)
    if line.inside != () { block(above: 0.65em, listed(line.inside, depth: depth + 1)) }
    if line.grid != none { kept-whole(tabled(line.grid), line.grid.rows.len()) }
  }))

#let node(body, ..style) = block(width: 100%, inset: 5pt, breakable: false, stroke: 0.7pt + ink, ..style, body)
#let result(spans, line) = node(fill: tint, stroke: rule, words(spans) + reason(line))
#let tip(..corners) = polygon(fill: ink, ..corners)
#let arrow-across = box(width: 30pt, height: 4pt, {
  place(start + horizon, line(length: 27pt, stroke: 0.7pt + ink))
  place(end + horizon, scale(x: onward * 100%, tip((0pt, 0pt), (5pt, 2.5pt), (0pt, 5pt))))
  place(center, dy: -8pt, text(size: 0.85em, tongue.words.yes))
})
#let arrow-down(word) = block(height: 14pt, inset: at-start(12pt), sticky: true, {
  place(line(angle: 90deg, length: 11pt, stroke: 0.7pt + ink))
  place(dx: onward * -2.5pt, dy: 9pt, tip((0pt, 0pt), (5pt, 0pt), (2.5pt, 5pt)))
  place(dx: onward * 6pt, dy: 3.5pt, box(width: 20em, text(size: 0.85em, word)))
})
#let chart(lines, nested: false) = for (index, line) in lines.enumerate() {
  set block(spacing: 0pt)
  let asks = line.shape == "question"
  let question = node(radius: 7pt, words(line.text) + if line.inside != () { reason(line) })
  let half(body) = grid(columns: (1fr, 30pt, 1fr), align: horizon, ..body)
  if line.shape == "result" { half((result(line.text, line),)) }
  else if not asks { half((node(stroke: rule, words(line.text)),)) }
  else if line.inside == () { half((question, arrow-across, result(line.answer, line))) }
  else {
    half((question,))
    // The line at the side is the "no", passing by all that follows from a "yes".
    pad(..at-start(12pt), block(width: 100%, stroke: at-start(0.7pt + ink), inset: at-start(16pt),
      arrow-down(tongue.words.yes) + chart(line.inside, nested: true)))
  }
  if index + 1 < lines.len() { arrow-down(if asks { tongue.words.no }) }
  else if asks { arrow-down(if nested { tongue.words.go_on } else { tongue.words.nothing }) }
}

#let entry(it) = {
  let is-short = it.grid == none and it.lines.all(line => line.grid == none) and it.lines.len() + it.chart.len() < 4 and repr(it).len() < 2500
  block(above: 1.15em, breakable: not is-short, {
    let is-sentence = it.lines == () and it.chart == () and it.grid == none
    block(sticky: not is-sentence, {
      if it.number != "" [#badge(it.number)#label("entry-" + it.number) ]
      if it.title != () { strong(words(it.title)) + if is-sentence [: ] else [. ] }
      words(it.lead)
      if it.note != "" [ #text(fill: faint, size: 0.92em, it.note)]
    })
    if it.lines != () { pad(..at-start(4pt), listed(it.lines)) }
    if it.chart != () { block(breakable: repr(it.chart).len() > 9000 or it.chart.len() > 10, chart(it.chart)) }
    if it.grid != none { kept-whole(tabled(it.grid), it.grid.rows.len()) }
  })
}
