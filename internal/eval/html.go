package eval

import (
	"cmp"
	_ "embed"
	"html/template"
	"io"
	"slices"
	"strconv"

	"github.com/errant/errant/internal/world"
)

//go:embed report.html
var pageText string

var page = template.Must(template.New("report").Parse(pageText))

// A chart is chartWidth wide. Each row of it is rowHeight high.
const (
	chartWidth = 300
	rowHeight  = 38
	mostDots   = 400
)

// chart shows one figure: for each row a bar for the mean, a whisker for its interval, and a dot for each episode.
type chart struct {
	Title  string
	Height int
	Bars   []chartBar
}

type chartBar struct {
	Name, Value     string
	Y, Colour       int
	Mean, Low, High float64
	Dots            [][2]float64
}

func (r Report) chart(f figure) (c chart, empty bool) {
	top := 0.0
	for _, e := range r.Episodes {
		top = max(top, f.of(e))
	}
	if f.percent {
		top = 1
	}
	x := func(v float64) float64 { return float64(int(10*chartWidth*min(v/top, 1))) / 10 }
	c = chart{Title: f.title, Height: rowHeight * len(r.Rows)}
	for i, row := range r.Rows {
		e := row.Figures[f.id]
		if row.Played == 0 || top == 0 {
			continue
		}
		bar := chartBar{Name: world.Clip(r.name(row), 36), Y: i * rowHeight, Colour: i % 6, Mean: x(e.Mean)}
		bar.Value, _ = f.parts(e, false)
		if e.Low != nil {
			bar.Low, bar.High = x(*e.Low), x(*e.High)
		}
		for j := 0; !f.binary && j < min(row.Played, mostDots); j++ {
			bar.Dots = append(bar.Dots, [2]float64{x(f.of(row.episodes[j])), float64(18 + j*7%13)})
		}
		c.Bars = append(c.Bars, bar)
	}
	return c, len(c.Bars) == 0
}

// WriteHTML writes the report as one page that loads nothing.
func (r Report) WriteHTML(out io.Writer) error {
	var charts []chart
	for _, f := range slices.Concat(playFigures(r.arcade), costFigures) {
		if c, empty := r.chart(f); !empty {
			charts = append(charts, c)
		}
	}
	bySeed := table{Title: "Each episode", Heads: []string{"seed", "brain"}}
	for _, f := range playFigures(r.arcade) {
		bySeed.Heads = append(bySeed.Heads, f.title)
	}
	for _, e := range slices.SortedStableFunc(slices.Values(r.Episodes), func(a, b Episode) int { return cmp.Compare(a.Seed, b.Seed) }) {
		cells := []cell{{Value: strconv.FormatUint(e.Seed, 10)}, {Value: r.name(Row{Standing: Standing{Planner: e.Planner, Reflex: e.Reflex}})}}
		for _, f := range playFigures(r.arcade) {
			value, _ := f.parts(Estimate{Mean: f.of(e)}, false)
			if f.binary {
				value = map[bool]string{true: "yes", false: "no"}[f.of(e) > 0]
			}
			cells = append(cells, cell{Value: value})
		}
		bySeed.Rows = append(bySeed.Rows, cells)
	}
	return page.Execute(out, map[string]any{
		"Game": r.Game, "Command": r.Command, "Method": r.Method, "Notes": r.notes(), "Tables": r.tables(), "Charts": charts, "BySeed": bySeed,
	})
}
