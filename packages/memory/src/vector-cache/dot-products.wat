;; Dot products of a query of 16-bit numbers with rows of 8-bit numbers, sixteen numbers at a time.
;; After a change, run `npx vitest run dot-products --update` to assemble dot-products-wasm.ts again.
(module
  (memory (export "memory") 3)

  ;; The query is at address 0. All parameters are addresses, and the rows lie end to end.
  ;; For each row it writes four 32-bit sums to $out, which add up to the dot product.
  (func (export "run") (param $row i32) (param $rowsEnd i32) (param $queryEnd i32) (param $out i32)
    (local $query i32)
    (local $sums v128)
    (loop $eachRow
      (local.set $query (i32.const 0))
      (local.set $sums (v128.const i32x4 0 0 0 0))
      (loop $eachSixteenNumbers
        (local.set $sums
          (i32x4.add
            (local.get $sums)
            (i32x4.add
              (i32x4.dot_i16x8_s (v128.load8x8_s (local.get $row)) (v128.load (local.get $query)))
              (i32x4.dot_i16x8_s (v128.load8x8_s offset=8 (local.get $row)) (v128.load offset=16 (local.get $query))))))
        (local.set $row (i32.add (local.get $row) (i32.const 16)))
        (local.set $query (i32.add (local.get $query) (i32.const 32)))
        (br_if $eachSixteenNumbers (i32.lt_u (local.get $query) (local.get $queryEnd))))
      (v128.store (local.get $out) (local.get $sums))
      (local.set $out (i32.add (local.get $out) (i32.const 16)))
      (br_if $eachRow (i32.lt_u (local.get $row) (local.get $rowsEnd))))))
