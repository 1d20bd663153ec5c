--
-- PostgreSQL database dump
--


-- Dumped from database version 18.6
-- Dumped by pg_dump version 18.6

SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET transaction_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

SET default_tablespace = '';

SET default_table_access_method = heap;

--
-- Name: pawl_formats; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pawl_formats (
    component text NOT NULL,
    version integer NOT NULL
);


--
-- Name: pawl_store_items; Type: TABLE; Schema: public; Owner: -
--

CREATE TABLE public.pawl_store_items (
    seq bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    head text NOT NULL COLLATE pg_catalog."C",
    path text NOT NULL COLLATE pg_catalog."C",
    created_at double precision NOT NULL,
    updated_at double precision NOT NULL,
    lifetime double precision,
    expires_at double precision,
    item_key text NOT NULL,
    fields text,
    model text,
    value text NOT NULL,
    vectors real[]
);


--
-- Name: pawl_store_items_seq_seq; Type: SEQUENCE; Schema: public; Owner: -
--

ALTER TABLE public.pawl_store_items ALTER COLUMN seq ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.pawl_store_items_seq_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);


--
-- Data for Name: pawl_formats; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pawl_formats VALUES ('store', 1);


--
-- Data for Name: pawl_store_items; Type: TABLE DATA; Schema: public; Owner: -
--

INSERT INTO public.pawl_store_items OVERRIDING SYSTEM VALUE VALUES (1, 'KdmuMjsLgldzMzlPYlGMXrvY1S5+8F3TifqUIX9er6c=', 'user-undefined ', 'user-undefined ', 1798526531509, 1798526531509, NULL, NULL, '"note"', NULL, NULL, '{"text":"user-undefined"}', NULL);
INSERT INTO public.pawl_store_items OVERRIDING SYSTEM VALUE VALUES (2, 'Oo1+ssXMRGEj9erTpqD+tvBb67OhZGrlmRg1mTkHH2c=', 'user- ', 'user- ', 1798526532150, 1798526532150, NULL, NULL, '"note"', NULL, NULL, '{"text":"user-"}', NULL);
INSERT INTO public.pawl_store_items OVERRIDING SYSTEM VALUE VALUES (3, 'cV5Jo3cBfs8NMZR7l4KIOvjp6x0coLAG0aMPb5GBQmg=', 'user-[object!0020Object] ', 'user-[object!0020Object] ', 1798526532162, 1798526532162, NULL, NULL, '"note"', NULL, NULL, '{"text":"user-[object Object]"}', NULL);


--
-- Name: pawl_store_items_seq_seq; Type: SEQUENCE SET; Schema: public; Owner: -
--

SELECT pg_catalog.setval('public.pawl_store_items_seq_seq', 3, true);


--
-- Name: pawl_formats pawl_formats_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pawl_formats
    ADD CONSTRAINT pawl_formats_pkey PRIMARY KEY (component);


--
-- Name: pawl_store_items pawl_store_items_id_key; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pawl_store_items
    ADD CONSTRAINT pawl_store_items_id_key UNIQUE (id);


--
-- Name: pawl_store_items pawl_store_items_pkey; Type: CONSTRAINT; Schema: public; Owner: -
--

ALTER TABLE ONLY public.pawl_store_items
    ADD CONSTRAINT pawl_store_items_pkey PRIMARY KEY (seq);


--
-- Name: pawl_store_expiry; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX pawl_store_expiry ON public.pawl_store_items USING btree (expires_at) WHERE (expires_at IS NOT NULL);


--
-- Name: pawl_store_order; Type: INDEX; Schema: public; Owner: -
--

CREATE INDEX pawl_store_order ON public.pawl_store_items USING btree (head, seq);


--
-- PostgreSQL database dump complete
--


