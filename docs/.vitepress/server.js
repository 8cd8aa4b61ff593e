import { preview } from 'vite'
import { site } from './folders.js'

/** Serves the built site on loopback only, which `vitepress preview` cannot. If `port` is taken, it takes the next. */
export const serve = (port) =>
  preview({ configFile: false, appType: 'mpa', build: { outDir: site }, preview: { host: '127.0.0.1', port } })
