package eval

import "math"

// Estimate is a mean with its 95% confidence interval.
type Estimate struct {
	Mean float64 `json:"mean"`
	// Low and High are nil where one episode is all there is.
	Low  *float64 `json:"low"`
	High *float64 `json:"high"`
}

const z95 = 1.959964

// Mean gives the interval of Student's t.
func Mean(values []float64) (e Estimate) {
	n, squares := float64(len(values)), 0.0
	for _, v := range values {
		e.Mean += v
	}
	e.Mean /= max(n, 1)
	if n < 2 {
		return e
	}
	for _, v := range values {
		squares += (v - e.Mean) * (v - e.Mean)
	}
	half := student(len(values)-1) * math.Sqrt(squares/(n-1)/n)
	e.Low, e.High = new(e.Mean-half), new(e.Mean+half)
	return e
}

// student is the 97.5th percentile of t. Past the table, the Cornish-Fisher series is right to three places.
func student(freedom int) float64 {
	if exact := [...]float64{12.706, 4.303, 3.182, 2.776, 2.571}; freedom <= len(exact) {
		return exact[freedom-1]
	}
	const z, z3, z5, z7 = z95, z95 * z95 * z95, z95 * z95 * z95 * z95 * z95, z95 * z95 * z95 * z95 * z95 * z95 * z95
	v := float64(freedom)
	return z + (z3+z)/(4*v) + (5*z5+16*z3+3*z)/(96*v*v) + (3*z7+19*z5+17*z3-15*z)/(384*v*v*v)
}

// Share is Wilson's interval for values of 0 and 1, which stays honest at none and at all.
func Share(values []float64) Estimate {
	if len(values) == 0 {
		return Estimate{}
	}
	n, p := float64(len(values)), Mean(values).Mean
	scale := 1 + z95*z95/n
	centre, half := (p+z95*z95/(2*n))/scale, z95*math.Sqrt(p*(1-p)/n+z95*z95/(4*n*n))/scale
	return Estimate{p, new(max(centre-half, 0)), new(min(centre+half, 1))}
}

// shareDifference is the difference of two shares on the same seeds, by Agresti and Min: half
// an episode is added to each of the four outcomes, so that agreement is not certainty.
func shareDifference(differences []float64) Estimate {
	n, gained, lost := float64(len(differences))+2, 0.5, 0.5
	for _, d := range differences {
		gained, lost = gained+max(d, 0), lost+max(-d, 0)
	}
	centre, half := (gained-lost)/n, z95*math.Sqrt(gained+lost-(gained-lost)*(gained-lost)/n)/n
	return Estimate{Mean(differences).Mean, new(max(centre-half, -1)), new(min(centre+half, 1))}
}
