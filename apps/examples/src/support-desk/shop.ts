import Database from "libsql";

/** An order, with its amounts in cents. */
export interface Order {
  id: number;
  item: string;
  status: string;
  paid: number;
  refunded: number;
}

const SAMPLE = `
  create table orders (id integer primary key, customer text, item text, status text, paid integer);
  create table refunds (key text primary key, order_id integer references orders, cents integer);
  insert into orders values
    (1041, 'ada', 'Kettle', 'delivered', 4900),
    (1042, 'ada', 'Desk lamp', 'delivered', 12000),
    (1043, 'ada', 'Wool blanket', 'in transit', 8500),
    (2001, 'ben', 'Headphones', 'delivered', 19900);`;

const ORDERS = `
  select id, item, status, paid, (select coalesce(sum(cents), 0) from refunds where order_id = id) as refunded
  from orders where customer = ? order by id`;

/** A shop's records: sample orders in a SQLite database that lasts as long as the process. */
export class Shop {
  readonly #db = new Database(":memory:");

  constructor() {
    this.#db.exec(SAMPLE);
  }

  orders(customer: string): Order[] {
    return this.#db.prepare(ORDERS).all(customer) as Order[];
  }

  /** Pays back part or all of a customer's order. A repeat with the same `key` pays nothing more. */
  refund(customer: string, id: number, cents: number, key: string): void {
    if (this.#db.prepare("select 1 from refunds where key = ?").get(key)) return;
    const order = this.orders(customer).find((order) => order.id === id);
    if (!order) throw new Error(`This customer has no order ${id}.`);
    const left = order.paid - order.refunded;
    if (cents > left) throw new Error(`Only ${left} cents of order ${id} can still be refunded.`);
    this.#db.prepare("insert into refunds values (?, ?, ?)").run(key, id, cents);
  }
}
