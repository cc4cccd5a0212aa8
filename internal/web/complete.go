package web

import (
	"net/http"

	"github.com/errant/errant/internal/orders"
)

// complete offers ways to finish the last word of some orders. A hero that has yet to see its world offers none.
func (l *live) complete(w http.ResponseWriter, r *http.Request) {
	var found []orders.Completion
	if m := l.Latest().Memory; m != nil {
		found = orders.Complete(m, r.URL.Query().Get("text"))
	}
	reply(w, http.StatusOK, orEmpty(found))
}
