// VitePress checks links to pages. This checks the built site: anchors, images, navigation and Javadoc links too.
import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { site } from './folders.js'

const ORIGIN = 'http://site'
const pages = readdirSync(site, { recursive: true }).filter((file) => /^(?!javadoc).*\.html$/.test(file))

function isAlive({ pathname, hash }) {
  const file = join(site, decodeURIComponent(pathname).replace(/\/$/, '/index.html'))
  return existsSync(file) && (!hash || readFileSync(file, 'utf8').includes(`id="${decodeURIComponent(hash.slice(1))}"`))
}

const dead = pages.flatMap((page) =>
  [...readFileSync(join(site, page), 'utf8').matchAll(/<(?:a|img)\b[^>]* (?:href|src)="([^"]*)"/g)]
    .map(([, link]) => new URL(link, `${ORIGIN}/${page}`))
    .filter((url) => url.origin === ORIGIN && !isAlive(url))
    .map((url) => `dead link in ${page}: ${url.pathname}${url.hash}`),
)
new Set(dead).forEach((message) => console.error(message))
process.exitCode = dead.length > 0 ? 1 : 0
