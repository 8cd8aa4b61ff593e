import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { docs } from './folders.js'

const inFolder = (folder, names) => ['index', ...names].map((name) => `${folder}/${name}`)

const sections = [
  { text: 'Start', pages: ['getting-started', 'coming-from'] },
  {
    text: 'Concepts',
    pages: ['streams', 'sinks', 'channels', 'resources', 'errors', 'concurrency', 'time', 'guarantees'],
  },
  {
    text: 'Operators',
    collapsed: true,
    pages: inFolder('reference', [
      'sources', 'transforming', 'filtering', 'grouping', 'combining', 'parallel', 'merging', 'time',
      'stopping', 'failures', 'resources', 'running', 'sink', 'pipeline', 'channel', 'schedule',
      'files', 'formats', 'commands', 'requests', 'connections', 'stores',
    ]),
  },
  {
    text: 'Cookbook',
    collapsed: true,
    pages: inFolder('cookbook', [
      'paginated-api', 'tail-and-alert', 'relay-events', 'load-files', 'line-protocol', 'download',
      'fan-out', 'streamed-response', 'copy-table', 'kafka-worker', 'graceful-shutdown', 'own-operator',
    ]),
  },
  {
    text: 'Input and output',
    pages: ['files-and-text', 'framing-and-gzip', 'processes', 'http', 'tcp', 'reactor', 'jdbc', 'kafka', 'interop'],
  },
  { text: 'In practice', pages: ['testing', 'diagnosis', 'performance'] },
  { text: 'Contributing', pages: ['architecture', 'examples/README'] },
]

/** The pages that exist, in the order above and under their own titles. A page without a place fails the build. */
export function sidebar() {
  const existing = ['', 'reference/', 'cookbook/', 'examples/']
    .flatMap((folder) => readdirSync(join(docs, folder)).map((file) => folder + file))
    .filter((file) => file.endsWith('.md') && file !== 'index.md')
    .map((file) => file.slice(0, -'.md'.length))
  const unplaced = existing.filter((page) => !sections.some(({ pages }) => pages.includes(page)))
  if (unplaced.length > 0) {
    throw new Error(`Add to docs/.vitepress/sidebar.js: ${unplaced.join(', ')}`)
  }
  return sections.map(({ pages, ...section }) => ({
    ...section,
    items: pages.filter((page) => existing.includes(page)).map(item),
  }))
}

function item(page) {
  const [, title] = readFileSync(join(docs, `${page}.md`), 'utf8').match(/^# (.*)/m)
  return { text: title, link: `/${page.replace(/index$/, '')}` }
}
