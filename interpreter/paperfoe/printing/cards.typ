// Cards, nine to a page.
#import "entries.typ": *

#let (width, height) = (63mm, 88mm)
#let least-art = 18mm
#let art(picture, height) = block(width: 100%, height: height, align(center + horizon,
  if picture.file == none { emph(picture.words) } else { image(picture.file, width: 100%, height: 100%, fit: "contain", alt: picture.words) }))
#let face(card, size, art-height) = {
  set text(size: size, hyphenate: true)
  set par(spacing: 0.8em)
  block(width: 100%, stroke: (bottom: 0.8pt + ink), inset: (bottom: 4pt), text(size: 1.35em, weight: "bold", fill: ink, card.name))
  if card.art != none { art(card.art, art-height) }
  for each in card.texts { par(words(each)) }
  if card.marks != () {
    table(columns: (1fr, auto), align: (start, end), inset: (x, y) => (..at-start(x * 4pt), rest: 0pt, y: 0.35em), stroke: (x, y) => (top: if y > 0 { rule }),
      ..card.marks.map(((name, value)) => (name, strong(words(value)))).flatten())
  }
  for each in card.entries {
    par(strong(words(each.title)) + [: ] + words(each.lead))
    if each.lines != () { listed(each.lines) }
  }
}
#let fitted(card) = context {
  set text(dir: direction)
  set align(start)
  if card.name == "" and card.art != none { return block(width: width, height: height, art(card.art, 100%)) }
  let room = (width: width - 8mm, height: height - 12mm)
  let size = 11pt
  while size > 5pt and measure(face(card, size, least-art), width: room.width).height > room.height { size -= 0.5pt }
  block(width: width, height: height, inset: 4mm, stroke: 0.25pt + luma(200), {
    face(card, size, least-art + calc.max(0pt, room.height - measure(face(card, size, least-art), width: room.width).height))
    place(bottom + end, text(size: 7.5pt, fill: faint, card.deck))
  })
}
#let cut-marks = {
  let mark(x, y, angle) = place(dx: x, dy: y, line(angle: angle, length: 4mm, stroke: 0.4pt))
  for index in range(4) {
    for y in (-5mm, 3 * height + 1mm) { mark(index * width, y, 90deg) }
    for x in (-5mm, 3 * width + 1mm) { mark(x, index * height, 0deg) }
  }
}

#let card-page(faces, order) = page(margin: 0pt, footer: none, place(center + horizon,
  block(width: 3 * width, height: 3 * height, {
    set text(dir: ltr)
    set align(left + top)
    cut-marks
    // A back is behind its front when the sheet is turned on its long edge, so its row runs the other way.
    let rows = faces.chunks(3).map(row => row + (none,) * (3 - row.len())).map(order)
    grid(columns: (width,) * 3, rows: height, ..rows.flatten().map(card => if card != none { fitted(card) }))
  })))

#let card-pages(cards) = {
  let two-sided = cards.any(card => card.back != none)
  if two-sided { pagebreak(weak: true, to: "odd") }
  for nine in cards.map(card => (card,) * card.copies).flatten().chunks(9) {
    card-page(nine, row => row)
    if two-sided { card-page(nine.map(card => card.back), array.rev) }
  }
}
