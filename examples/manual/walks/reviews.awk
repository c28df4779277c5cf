# Writes 1,200 invented reviews of three products as CSV:  awk -f reviews.awk > reviews.csv
# A review has one or two subjects. Each product has a favourite subject, and late parcels pile up at the end of the year.
# With -v labels=N, a further column gives the main subject of N of the reviews.

# Park and Miller's generator, so that every awk writes the same file.
function uniform() {
  state = state * 16807 % 2147483647
  return state / 2147483647
}

function one_of(list,    items, count) {
  count = split(list, items, "|")
  return items[1 + int(uniform() * count)]
}

function subject(name, things, verdicts) {
  subjects[++subject_count] = name
  things_of[name] = things
  verdicts_of[name] = verdicts
}

function weight(name, product, month) {
  if (name == favourite[product]) return 4
  if (name == "delivery" || name == "packaging") return month >= 11 ? 2 : 0.5
  return 1
}

function draw_subject(product, month,    i, left) {
  for (i = 1; i <= subject_count; ++i) left += weight(subjects[i], product, month)
  left *= uniform()
  for (i = 1; i < subject_count; ++i) {
    left -= weight(subjects[i], product, month)
    if (left < 0) break
  }
  return subjects[i]
}

function sentence(name, product,    opening, thing) {
  opening = one_of("The|The|Honestly, the|With my " product ", the")
  thing = one_of(things_of[name])
  return opening " " thing " " one_of(verdicts_of[name]) "."
}

BEGIN {
  state = 2024
  subject("battery", "battery|battery|battery life|charge|charging case",
          "lasts for hours|drains in hours|drains overnight|lasts a week|is empty by noon|needs the charger daily")
  subject("sound", "sound|sound|bass|treble|music",
          "is clear and rich|is loud and clear|distorts at full volume|is muddy at low volume|is warm and rich|is tinny")
  subject("comfort", "strap|fit|fit|padding|band",
          "is soft and comfortable|feels tight|feels comfortable|rubs my skin|is light and soft|is tight and heavy")
  subject("connection", "bluetooth|bluetooth|connection|pairing|app",
          "drops on my phone|fails after an update|finds my phone at once|drops the signal|needs a restart|is stable")
  subject("delivery", "delivery|delivery|parcel|courier|order",
          "arrived late|was days late|arrived early|was delayed for days|had no tracking|went to the wrong address")
  subject("packaging", "box|box|packaging|carton|wrapping",
          "was crushed in shipping|was torn open|was damaged in shipping|was dented and torn|was sealed with tape|was damaged")
  favourite["speaker"] = "sound"
  favourite["headphones"] = "comfort"
  favourite["watch"] = "battery"

  print "product,date,review" (labels ? ",subject" : "")
  for (row = 0; row < 1200; ++row) {
    product = one_of("speaker|headphones|watch")
    month = 1 + int(row / 100)
    first = draw_subject(product, month)
    second = uniform() < 0.5 ? first : draw_subject(product, month)
    text = sentence(first, product)
    for (i = 3 + int(uniform() * 3); i > 0; --i) text = text " " sentence(i > 2 ? first : second, product)
    printf "%s,2024-%02d-%02d,\"%s\"", product, month, 1 + int(row % 100 * 0.28), text
    print (labels ? "," (row * labels % 1200 < labels ? first : "") : "")
  }
}
