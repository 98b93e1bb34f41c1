-- Uses the plugin as a writer would, and prints what it saw as JSON.
local seen = {}

local function await(what, look)
  assert(vim.wait(120000, function() return look() and true or false end, 20), 'never saw ' .. what)
  return look()
end

local function flagged(count)
  await(count .. ' findings', function() return #vim.diagnostic.get(0) == count end)
  return vim.tbl_map(function(d)
    return vim.api.nvim_buf_get_text(0, d.lnum, d.col, d.end_lnum, d.end_col, {})[1]
  end, vim.diagnostic.get(0))
end

local function choose(title)
  vim.ui.select = function(items, _, on_choice)
    on_choice(vim.iter(items):find(function(item) return item.action.title == title end))
  end
  vim.cmd.normal('gra')
end

vim.cmd.edit('essay.md')
seen.flagged = flagged(2)

vim.cmd.normal(']d')
vim.cmd.normal('K')
local float = await('a hover', function() return vim.b.lsp_floating_preview end)
seen.hover = table.concat(vim.api.nvim_buf_get_lines(vim.api.nvim_win_get_buf(float), 0, -1, true), '\n')

choose('Change "did" to "made"')
seen.after_fix = flagged(1)
vim.cmd('silent write')

vim.cmd.normal(']d')
choose('Accept "depend of" in this project')
seen.after_accept = flagged(0)

vim.cmd.enew()
vim.api.nvim_set_current_line('We had strong rain.')
vim.bo.filetype = 'markdown'
vim.cmd('silent write new.md')
seen.once_named = flagged(1)

vim.cmd('silent checkhealth collolint')
seen.health = await('the report', function()
  local report = table.concat(vim.api.nvim_buf_get_lines(0, 0, -1, true), '\n')
  return report:find('Running') and report
end)

io.stdout:write(vim.json.encode(seen))
