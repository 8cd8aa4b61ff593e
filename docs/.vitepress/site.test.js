import assert from 'node:assert/strict'
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { after, test } from 'node:test'
import { chromium } from 'playwright-core'
import { createMarkdownRenderer } from 'vitepress'
import { charts } from './charts.js'
import { docs } from './folders.js'
import { serve } from './server.js'
import { sidebar } from './sidebar.js'

const executablePath =
  process.env.CHROMIUM ??
  ['chromium', 'chromium-browser', 'google-chrome']
    .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync)
assert.ok(executablePath, 'Found no Chromium on the PATH. Install it, or set CHROMIUM to its executable.')

const browser = await chromium.launch({ executablePath })
const server = await serve(0)
after(() => Promise.all([browser.close(), server.close()]))

/** A test with a tab of its own, in which no script may fail and no request may be refused. */
function browse(name, options, body) {
  test(name, async () => {
    const page = await browser.newPage({ baseURL: server.resolvedUrls.local[0], ...options })
    const problems = []
    page.on('pageerror', (error) => problems.push(error.message))
    page.on('response', (response) => response.status() >= 400 && problems.push(response.url()))
    await body(page)
    await page.close()
    assert.deepEqual(problems, [])
  })
}

browse('search finds an operator, and opens its entry', {}, async (page) => {
  await page.goto('/', { waitUntil: 'networkidle' })
  await page.getByRole('button', { name: 'Search' }).click()
  await page.getByRole('searchbox').fill('debounce')
  await page.locator('.result').first().click()

  await page.waitForURL('**/reference/time.html#debounce')
  const output = page.locator('#debounce ~ .marbles').first().locator('.output .marble')
  await output.first().waitFor()
  assert.deepEqual(await output.allTextContents(), ['b', 'c'])
})

browse('the navigation leads to the Javadoc', {}, async (page) => {
  await page.goto('/', { waitUntil: 'networkidle' })
  await page.getByRole('link', { name: 'Javadoc' }).first().click()
  await page.getByRole('link', { name: 'dev.runnel', exact: true }).first().waitFor()

  await page.goto('/javadoc/dev.runnel/dev/runnel/Stream.html')
  assert.match(await page.locator('#method-summary').innerText(), /mapPar/)
})

browse('no page is wider than a phone', { viewport: { width: 375, height: 700 } }, async (page) => {
  for (const link of ['/', ...sidebar().flatMap(({ items }) => items.map((item) => item.link))]) {
    await page.goto(link.endsWith('/') ? link : `${link}.html`)
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375, link)
  }
})

browse('a table of results gets a bar for each ratio', {}, async (page) => {
  const md = await createMarkdownRenderer(docs, { config: (it) => it.use(charts) })
  const table = ['Workload | Ratio', '--- | ---', 'win | 4.00×', 'alone | ', 'loss | 0.50×']
  await page.setContent(md.render(table.map((row) => `| ${row} |`).join('\n')))

  const width = (kind) => page.locator(`.bar.${kind}`).evaluate((bar) => parseFloat(bar.style.width))
  assert.deepEqual(await page.locator('.ratio').allTextContents(), ['4.00×', '0.50×'])
  assert.equal(Math.round((await width('faster')) / (await width('slower'))), 2)
})
