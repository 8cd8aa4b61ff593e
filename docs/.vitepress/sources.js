import { cpSync } from 'node:fs'
import { dirname, join, relative, resolve } from 'node:path'
import { root, site } from './folders.js'

const linked = new Set()
const published = (file) => `/source/${relative(root, file)}.txt`

/** Points each link to a Java file at a plain-text copy, which a browser shows. */
export function sourceLinks(md) {
  md.core.ruler.push('source-links', ({ tokens, env }) => {
    for (const link of tokens.flatMap((token) => token.children ?? [])) {
      if (link.type === 'link_open' && /^[^:]*\.java$/.test(link.attrGet('href'))) {
        const file = resolve(dirname(env.path), link.attrGet('href'))
        linked.add(file)
        link.attrSet('href', published(file))
      }
    }
  })
}

export function copyLinkedSources() {
  linked.forEach((file) => cpSync(file, join(site, published(file))))
}
