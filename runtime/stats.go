package runtime

import "maps"

// Stats is a snapshot of a device's memory and work, for a service to watch. It
// encodes as JSON, so it can be published as it is:
//
//	expvar.Publish("gpu", expvar.Func(func() any { return dev.Stats() }))
type Stats struct {
	// BytesInUse is the size of the buffers, textures and query sets that are alive. Forgotten
	// ones count until a garbage collection finds them.
	BytesInUse uint64
	// BytesReserved is the device memory that the driver holds: BytesInUse, staging, and
	// what is free or about to be. It is 0 on a driver that cannot tell.
	BytesReserved uint64
	// Objects counts the live objects by kind, such as "buffer" or "compute pipeline".
	Objects map[string]int

	// InFlight is the calls of Run, Start and Submit whose work is on the device.
	InFlight int
	// Waiting is the calls of Run and Start that wait for their turn.
	Waiting int

	// These only grow.
	Admitted    uint64 // calls of Run and Start that reached the device
	Expired     uint64 // those whose context ended while they waited for their turn
	Submissions uint64 // of commands to the driver; fewer than calls where those share one
}

// Stats returns a snapshot, and does not wait for the GPU. Of a closed device, only the
// totals remain.
func (d *Device) Stats() Stats {
	if d.checkOpened() != nil {
		return Stats{}
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	stats := d.totals
	stats.Objects = map[string]int{}
	if d.closed() {
		return stats
	}
	d.freeForgotten()
	completed := d.raw.Completed()
	for _, f := range d.admission.flights {
		if f.serial > completed {
			stats.InFlight += len(f.requests)
		}
	}
	for _, e := range d.backlog.entries {
		if e.serial > completed {
			stats.InFlight++
		}
	}
	stats.Waiting = d.admission.waiting.Len()
	stats.BytesInUse = d.liveBytes
	stats.BytesReserved = d.raw.ReservedBytes()
	maps.Copy(stats.Objects, d.counts)
	return stats
}
