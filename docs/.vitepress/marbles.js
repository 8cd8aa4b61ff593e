/** Draws each `marbles` block. A line of it is one lane, as the examples print it: `name: 0s a; 1.5s b; 2s (end)`. */
export function marbles(md) {
  const fence = md.renderer.rules.fence
  md.renderer.rules.fence = (tokens, index, ...rest) =>
    tokens[index].info === 'marbles' ? diagram(tokens[index].content, md.utils.escapeHtml) : fence(tokens, index, ...rest)
}

function diagram(text, escape) {
  const lanes = text.trim().split('\n').map(parseLane)
  const length = Math.max(1, Math.ceil(Math.max(...lanes.flatMap(({ moments }) => [...moments.keys()]))))
  const place = (seconds, html) => `<span class="moment" style="left:${(100 * seconds) / length}%">${html}</span>`
  const lane = ({ name, moments }) =>
    `<div class="name">${escape(name)}</div><div class="lane${name === 'output' ? ' output' : ''}">` +
    [...moments].map(([seconds, events]) => place(seconds, events.map((it) => mark(escape(it))).join(''))).join('') +
    '</div>'
  const ticks = Array.from({ length: length + 1 }, (_, seconds) => place(seconds, seconds)).join('')
  return (
    `<div class="marbles" v-pre role="img" aria-label="${escape(text.trim())}">` +
    `${lanes.map(lane).join('')}<div class="name">seconds</div><div class="axis">${ticks}</div></div>`
  )
}

function parseLane(line) {
  const [, name, events] = line.match(/^(.*?): (.*)$/)
  const moments = new Map()
  for (const event of events.split('; ')) {
    const [, seconds, what] = event.match(/^([\d.]+)s (.*)$/)
    moments.set(Number(seconds), [...(moments.get(Number(seconds)) ?? []), what])
  }
  return { name, moments }
}

function mark(event) {
  const ending = event.match(/^\((.*)\)$/)?.[1]
  if (ending === undefined) {
    return `<span class="marble">${event}</span>`
  }
  return ending === 'end' || ending === 'stopped'
    ? `<span class="${ending}" title="${ending}"></span>`
    : `<span class="failed" title="${ending}">✕</span>`
}
