/** Puts a chart above each table that has the columns Workload and Ratio, as `./dev bench` prints them. */
export function charts(md) {
  const open = md.renderer.rules.table_open ?? ((tokens, index, options, _, self) => self.renderToken(tokens, index, options))
  md.renderer.rules.table_open = (tokens, index, ...rest) =>
    chart(rowsOf(tokens.slice(index)), md.utils.escapeHtml) + open(tokens, index, ...rest)
}

/** The rows of the table that `tokens` start with, each by its column titles. */
function rowsOf(tokens) {
  const rows = []
  for (const token of tokens.slice(0, tokens.findIndex(({ type }) => type === 'table_close'))) {
    if (token.type === 'tr_open') {
      rows.push([])
    } else if (token.type === 'inline') {
      rows.at(-1).push(token.children.map(({ content }) => content).join(''))
    }
  }
  const [titles, ...body] = rows
  return body.map((cells) => Object.fromEntries(titles.map((title, column) => [title, cells[column]])))
}

const number = (cell) => parseFloat(cell?.replaceAll(',', ''))

function chart(table, escape) {
  const rows = table.filter((row) => row.Workload && number(row.Ratio) > 0)
  if (rows.length === 0) {
    return ''
  }
  // On a logarithmic scale, twice as fast and half as fast are equally long.
  const powers = rows.flatMap((row) => [number(row.Ratio), number(row.Target) || 1]).map(Math.log2)
  const least = Math.min(-1, ...powers)
  const most = Math.max(1, ...powers)
  const at = (ratio) => (100 * (Math.log2(ratio) - least)) / (most - least)
  const line = (kind, ratio) => `<span class="${kind}" style="left:${at(ratio)}%"></span>`
  const bar = (row) => {
    const ratio = number(row.Ratio)
    const extent = `left:${at(Math.min(1, ratio))}%;width:${Math.abs(at(ratio) - at(1))}%`
    return (
      `<div class="name">${escape(row.Workload)} <small>${escape(row.JVM ?? '')}</small></div><div class="track">` +
      `<span class="bar ${ratio < 1 ? 'slower' : 'faster'}" style="${extent}"></span>` +
      `${line('parity', 1)}${number(row.Target) > 0 ? line('target', number(row.Target)) : ''}</div>` +
      `<div class="ratio">${escape(row.Ratio)}</div>`
    )
  }
  return (
    `<figure class="chart" v-pre><div class="rows">${rows.map(bar).join('')}</div><figcaption>` +
    "The fastest peer's time over Runnel's, on a logarithmic scale. Right of the line Runnel is faster; " +
    'a dot is the target.</figcaption></figure>'
  )
}
