import { cpSync, existsSync } from 'node:fs'
import { join } from 'node:path'
import { defineConfig } from 'vitepress'
import { charts } from './charts.js'
import { javadoc, root, site } from './folders.js'
import { marbles } from './marbles.js'
import { sidebar } from './sidebar.js'
import { copyLinkedSources, sourceLinks } from './sources.js'

export default defineConfig({
  title: 'Runnel',
  description: 'Streams for Java 25, written as plain blocking code.',
  head: [['link', { rel: 'icon', href: 'data:,' }]],
  srcExclude: ['examples/target/**'],
  outDir: site,
  cacheDir: join(root, 'target/vitepress'),
  markdown: {
    attrs: { disable: true },
    // As on GitHub, so that a link to `Text.lines` works in both places.
    anchor: { slugify: (title) => title.toLowerCase().replace(/[^\w -]/g, '').replaceAll(' ', '-') },
    config: (md) => md.use(marbles).use(charts).use(sourceLinks),
  },
  themeConfig: {
    nav: [
      { text: 'Guide', link: '/getting-started' },
      { text: 'Operators', link: '/reference/', activeMatch: '^/reference/' },
      { text: 'Cookbook', link: '/cookbook/', activeMatch: '^/cookbook/' },
      { text: 'Javadoc', link: '/javadoc/index.html', target: '_self' },
    ],
    sidebar: sidebar(),
    search: { provider: 'local' },
  },
  buildEnd() {
    if (!existsSync(javadoc)) {
      throw new Error('There is no Javadoc yet. Build the site with ./dev docs.')
    }
    cpSync(javadoc, join(site, 'javadoc'), { recursive: true })
    copyLinkedSources()
  },
})
